// Package worklist reads and checks the values of a run's workers, and says which of them an earlier run has done. It is pure.
package worklist

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	// MaxValues is how many a list may have.
	MaxValues = 10_000
	// MaxValueBytes is for one value.
	MaxValueBytes = 1024
	// MaxBytes is for all of them.
	MaxBytes = 256 << 10
)

// List is a run's values. It is stored, and its digest depends on this shape.
type List struct {
	Values []string `json:"values"`
	// DoneBefore have succeeded in the runs that this one continues, and are not among its values.
	DoneBefore []string `json:"doneBefore,omitempty"`
}

// Digest identifies the list.
func (l List) Digest() string {
	return digest.Of(l)
}

// Lines returns the values of a text that has one on each line, however an editor has saved it.
func Lines(saved []byte) (values []string) {
	// This decoder replaces what it cannot read, which Check then refuses.
	decoded, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(saved))
	for line := range strings.FieldsFuncSeq(decoded, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if value := strings.Trim(strings.TrimSpace(line), "\ufeff"); value != "" {
			values = append(values, value)
		}
	}
	return values
}

// Check returns the first mistake, in words that go after "because".
func Check(values []string) error {
	switch {
	case len(values) == 0:
		return errors.New("the workers have no values")
	case len(values) > MaxValues:
		return fmt.Errorf("the workers have %d values, and %d is the most", len(values), MaxValues)
	}
	seen, bytes := make(map[string]int, len(values)), 0
	for i, value := range values {
		bytes += text.Size(value)
		switch number := i + 1; {
		case strings.TrimSpace(value) == "":
			return fmt.Errorf("the workers' value number %d is empty", number)
		case len(value) > MaxValueBytes:
			return fmt.Errorf("the workers' value number %d is longer than %d bytes", number, MaxValueBytes)
		case strings.ContainsAny(value, "\x00\ufffd"):
			return fmt.Errorf("the workers' value number %d is not text in UTF-8", number)
		case seen[value] > 0:
			return fmt.Errorf("the workers' values number %d and %d are both %q, which would run twice", seen[value], number, text.Line(value, 64))
		case bytes > MaxBytes:
			return fmt.Errorf("the workers' values are longer than %d KiB together", MaxBytes>>10)
		default:
			seen[value] = number
		}
	}
	return nil
}

// Following returns the list of a run that continues this one's, and which of its workers have succeeded already.
func (l List) Following(succeeded indexes.Set, values []string) (List, indexes.Set) {
	done := slices.Clone(l.DoneBefore)
	for index := range succeeded.Among(indexes.First(int32(len(l.Values)))).All() {
		done = append(done, l.Values[index])
	}
	places := make(map[string]int32, len(values))
	for i, value := range values {
		places[value] = int32(i)
	}
	next, room := List{Values: values}, MaxBytes
	var skipped []int32
	for _, value := range slices.Backward(done) {
		if place, listed := places[value]; listed {
			skipped = append(skipped, place)
		} else if room >= text.Size(value) && len(next.DoneBefore) < MaxValues {
			next.DoneBefore, room = append(next.DoneBefore, value), room-text.Size(value)
		}
	}
	slices.Reverse(next.DoneBefore)
	return next, indexes.Of(skipped...)
}
