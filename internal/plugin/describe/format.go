package describe

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

// maxText is above every limit of the status, so nothing in it is cut.
const maxText = 16 << 10

// OneLine disarms text from the cluster, which must not drive the terminal.
func OneLine(s string) string {
	return text.Line(s, maxText)
}

// SafeLines is OneLine for text that keeps its line breaks.
func SafeLines(s string) []string {
	return strings.Split(strings.TrimRight(text.Tail(s, maxText), "\n"), "\n")
}

// Elapsed is the time from start to end, or to now if there is no end yet.
func Elapsed(start, end *metav1.Time, now time.Time) string {
	if start == nil {
		return ""
	}
	if end != nil {
		now = end.Time
	}
	return duration.HumanDuration(max(now.Sub(start.Time), 0))
}

// Count is for nouns whose plural ends in s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// CodeOrBlank writes a number that may be unset.
func CodeOrBlank(code *int32) string {
	if code == nil {
		return ""
	}
	return fmt.Sprint(*code)
}

// FilledColumns copies a table without the columns that have only a heading, which is in the first row.
func FilledColumns(rows [][]string) [][]string {
	filled := make([][]string, len(rows))
	for i := range rows[0] {
		if slices.ContainsFunc(rows[1:], func(row []string) bool { return row[i] != "" }) {
			for j, row := range rows {
				filled[j] = append(filled[j], row[i])
			}
		}
	}
	return filled
}

// ValueRows quotes each value, so that none can pass for two, or hide a character.
func ValueRows[Value ~string](values map[string]Value) (rows []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		rows = append(rows, OneLine(name)+"="+strconv.Quote(fmt.Sprint(values[name])))
	}
	return rows
}

// ChoicesOf is empty unless the parameter takes only certain values.
func ChoicesOf(parameter v1alpha1.Parameter) []string {
	if len(parameter.Enum) == 0 && parameter.Type == v1alpha1.ParameterBoolean {
		return []string{"true", "false"}
	}
	var choices []string
	for _, value := range parameter.Enum {
		choices = append(choices, value.String())
	}
	return choices
}

// Pairs writes each output as NAME=VALUE, sorted by name.
func Pairs(outputs map[string]string) (rows []string) {
	for _, key := range slices.Sorted(maps.Keys(outputs)) {
		rows = append(rows, OneLine(key+"="+outputs[key]))
	}
	return rows
}

// Ranges writes rising numbers as in "0-3, 7".
func Ranges(indexes []int32) string {
	var parts []string
	for len(indexes) > 0 {
		n := 1
		for n < len(indexes) && indexes[n] == indexes[n-1]+1 {
			n++
		}
		part := fmt.Sprint(indexes[0])
		if n > 1 {
			part += fmt.Sprint("-", indexes[n-1])
		}
		parts, indexes = append(parts, part), indexes[n:]
	}
	return strings.Join(parts, ", ")
}
