// Package parameters checks the values of a run against an engine's spec.parameters. It is pure.
package parameters

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/pattern"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	// MaxBytes bounds all of a run's values together, as JSON stores them.
	MaxBytes = 8 << 10

	// maxSteps bounds the matching for all of a run's values, so that a full queue takes under a second.
	maxSteps = 1 << 19

	defaultMaxLength = 1024
	// exactBelow is where a tool that reads numbers as floats begins to round.
	exactBelow = 1 << 53
	// maxQuoted is how much of what a user wrote an error repeats.
	maxQuoted = 80
)

// Values returns one for each parameter. Its error names the parameter and the rule.
func Values(declared []v1alpha1.Parameter, given map[string]v1alpha1.ParameterValue) (map[string]string, error) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.ContainsFunc(declared, func(p v1alpha1.Parameter) bool { return p.Name == name }) {
			return nil, fmt.Errorf("parameter %q is unknown: the engine has %s", text.Line(name, maxQuoted), describe(declared))
		}
	}
	if len(declared) == 0 {
		return nil, nil
	}
	values, size, steps := map[string]string{}, 0, 0
	for _, parameter := range declared {
		value, isGiven := given[parameter.Name]
		if !isGiven && parameter.Default == nil {
			return nil, fmt.Errorf("parameter %s has no default, so it needs a value", parameter.Name)
		} else if !isGiven {
			value = *parameter.Default
		}
		if err := cmp.Or(checkQuotes(parameter, value), check(parameter, value.String())); err != nil {
			return nil, fmt.Errorf("parameter %s %w", parameter.Name, err)
		}
		size += text.Size(value.String())
		if size > MaxBytes {
			return nil, fmt.Errorf("parameter %s takes all values together past %d KiB", parameter.Name, MaxBytes>>10)
		}
		spent, err := match(parameter.Pattern, value.String(), maxSteps-steps)
		if err != nil {
			return nil, fmt.Errorf("parameter %s %w", parameter.Name, err)
		}
		values[parameter.Name], steps = value.String(), steps+spent
	}
	return values, nil
}

func describe(declared []v1alpha1.Parameter) string {
	if len(declared) == 0 {
		return "no parameters"
	}
	names := make([]string, len(declared))
	for i := range declared {
		names[i] = declared[i].Name
	}
	return strings.Join(names, ", ")
}

// checkQuotes refuses what YAML may have changed, in the value or in the enum.
func checkQuotes(parameter v1alpha1.Parameter, value v1alpha1.ParameterValue) error {
	for _, written := range append([]v1alpha1.ParameterValue{value}, parameter.Enum...) {
		number, err := strconv.ParseFloat(written.String(), 64)
		switch {
		case !written.Unquoted():
		case cmp.Or(parameter.Type, v1alpha1.ParameterString) == v1alpha1.ParameterString:
			return fmt.Errorf("is a String, and has %.80s without quotes, which YAML may have made of other text: put it in quotes", written)
		case err == nil && math.Abs(number) >= exactBelow:
			return fmt.Errorf("has %.80s without quotes, a number so large that YAML may have rounded it: put it in quotes", written)
		}
	}
	return nil
}

func check(parameter v1alpha1.Parameter, value string) error {
	quoted := quote(value)
	switch limit := ptr.Deref(parameter.MaxLength, defaultMaxLength); {
	case utf8.RuneCountInString(value) > int(limit):
		return fmt.Errorf("is longer than its maxLength of %d", limit)
	case strings.ContainsRune(value, 0) || !utf8.ValidString(value):
		return errors.New("has a NUL character or is not UTF-8, so no variable can hold it")
	case parameter.Type == v1alpha1.ParameterBoolean && value != "true" && value != "false":
		return fmt.Errorf("is a Boolean, and %s is neither true nor false", quoted)
	case parameter.Type == v1alpha1.ParameterInteger && !isInteger(value):
		return fmt.Errorf("is an Integer, and %s is not a whole number of 64 bits, written as in 42 or -7", quoted)
	case len(parameter.Enum) > 0 && !slices.ContainsFunc(parameter.Enum, func(allowed v1alpha1.ParameterValue) bool { return allowed.String() == value }):
		return fmt.Errorf("is %s, which is not in its enum %q", quoted, parameter.Enum)
	}
	return nil
}

// match returns how many steps it has taken, which is no more than there is room for.
func match(expression, value string, room int) (steps int, _ error) {
	if expression == "" {
		return 0, nil
	}
	compiled, err := pattern.Compile(expression)
	switch {
	case err != nil:
		return 0, fmt.Errorf("has a pattern that %w", err)
	case compiled.Steps(value) > room:
		return 0, errors.New("is too long for a pattern that complex: limit its length with maxLength, not with a repeat count")
	case !compiled.MatchesWhole(value):
		return 0, fmt.Errorf("is %s, which does not match its pattern %s as a whole", quote(value), expression)
	}
	return compiled.Steps(value), nil
}

func quote(value string) string {
	if len(value) <= maxQuoted {
		return strconv.Quote(value)
	}
	return strconv.Quote(text.Line(value, maxQuoted))
}

// isInteger refuses 010, which a shell reads as 8.
func isInteger(value string) bool {
	n, err := strconv.ParseInt(value, 10, 64)
	return err == nil && strconv.FormatInt(n, 10) == value
}
