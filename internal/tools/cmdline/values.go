package cmdline

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
)

// listType is the Type of a flag that may be repeated.
const listType = "list"

// Value returns a flag's value that parse judges. What stands in *to is the default.
// Each value is judged alone, so that one which is pending keeps no other from it.
func Value[T any](to *T, parse func(string) (T, error)) pflag.Value {
	return value[T]{to, parse}
}

type value[T any] struct {
	to    *T
	parse func(string) (T, error)
}

func (v value[T]) Set(word string) (err error) {
	*v.to, err = v.parse(word)
	return err
}

// String is empty for the zero value, which the help then does not show as a default.
func (v value[T]) String() string {
	if reflect.ValueOf(v.to).Elem().IsZero() {
		return ""
	}
	return fmt.Sprint(*v.to)
}

func (value[T]) Type() string { return "value" }

func (v value[T]) dropDefault() {
	var zero T
	*v.to = zero
}

// List is Value for a flag that may be repeated.
func List[T any](to *[]T, parse func(string) (T, error)) pflag.Value {
	return list[T]{to, parse}
}

type list[T any] struct {
	to    *[]T
	parse func(string) (T, error)
}

func (l list[T]) Set(word string) error {
	item, err := l.parse(word)
	if err == nil {
		*l.to = append(*l.to, item)
	}
	return err
}

func (list[T]) String() string { return "" }

func (list[T]) Type() string { return listType }

// Text takes any word that is not empty.
func Text(word string) (string, error) {
	if strings.TrimSpace(word) == "" {
		return "", errors.New("it is empty")
	}
	return word, nil
}

// AtLeast takes a whole number that fits Kubernetes' counts.
func AtLeast(least int) func(string) (int, error) {
	return Between(least, math.MaxInt32)
}

// Between takes a whole number from least to most.
func Between(least, most int) func(string) (int, error) {
	return func(word string) (int, error) {
		number, err := strconv.Atoi(word)
		switch {
		case err == nil && least <= number && number <= most:
			return number, nil
		case most == math.MaxInt32:
			return 0, fmt.Errorf("want a whole number of at least %d", least)
		default:
			return 0, fmt.Errorf("want a whole number from %d to %d", least, most)
		}
	}
}

// Duration takes a length of time above zero.
func Duration(word string) (time.Duration, error) {
	duration, err := time.ParseDuration(word)
	if err != nil || duration <= 0 {
		return 0, errors.New("want a duration above zero, such as 30s or 5m")
	}
	return duration, nil
}

// DurationOrZero takes a length of time that is not negative.
func DurationOrZero(word string) (time.Duration, error) {
	duration, err := time.ParseDuration(word)
	if err != nil || duration < 0 {
		return 0, errors.New("want 0, or a duration such as 30s or 5m")
	}
	return duration, nil
}

// Namespace takes a namespace's name. An empty one would mean all namespaces.
func Namespace(word string) (string, error) {
	if len(validation.IsDNS1123Label(word)) > 0 {
		return "", errors.New("want the name of a namespace")
	}
	return word, nil
}

// Selector takes a label selector, as kubectl does.
func Selector(word string) (labels.Selector, error) {
	selector, err := labels.Parse(word)
	if err != nil {
		return nil, fmt.Errorf("want a selector such as app=cart: %w", err)
	}
	if selector.Empty() {
		return nil, errors.New("an empty selector would match every pod")
	}
	return selector, nil
}
