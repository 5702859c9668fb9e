package report

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
)

// A report may also be plain lines, which a shell can write with echo:
//
//	runengine: output FILE=a.sql
//	runengine: target Deployment.apps/cart Changed replicas=3
//	runengine: step inject Passed 3 pods

var reportLine = regexp.MustCompile(`(?m)^[ \t]*runengine:[ \t]*`)

// Resembles reports whether a termination message is meant as a report, in either form.
func Resembles(message string) bool {
	return strings.Contains(message, `"`+Kind+`"`) || reportLine.MatchString(strings.TrimPrefix(message, byteOrderMark))
}

// decodeLines gives each entry the text that follows it, so that a value may have line breaks.
// What follows the last is not that if it may be a failure's own words.
func decodeLines(message string, failed bool) (all Report, err error) {
	if kindOfReport.MatchString(message) {
		err = errors.New("it has both lines and JSON: write only one of them")
	}
	entries := reportLine.Split(strings.ReplaceAll(message, "\r\n", "\n"), -1)[1:]
	for i, entry := range entries {
		if failed && i == len(entries)-1 {
			entry, _, _ = strings.Cut(entry, "\n")
		}
		err = cmp.Or(err, all.addLine(strings.TrimRight(entry, "\r\n")))
	}
	return all, err
}

func (r *Report) addLine(line string) error {
	switch kind, rest := nextWord(line); kind {
	case "output":
		key, value, found := strings.Cut(rest, "=")
		if !found || strings.ContainsAny(key, " \t\n") {
			return fmt.Errorf("%.63q is not of the form output KEY=VALUE", line)
		}
		r.SetOutput(key, value)
	case "step":
		name, rest := nextWord(rest)
		state, message := nextWord(rest)
		r.Steps = append(r.Steps, v1alpha1.StepStatus{Name: name, State: v1alpha1.StepState(capitalized(state)), Message: message})
	case "target":
		object, rest := nextWord(rest)
		state, data := nextWord(rest)
		parts := strings.Split(object, "/")
		if len(parts) != 2 && len(parts) != 3 {
			return fmt.Errorf("%.63q is not of the form target KIND.GROUP/NAME STATE, or KIND.GROUP/NAMESPACE/NAME", line)
		}
		target := v1alpha1.TargetStatus{Name: parts[len(parts)-1], State: v1alpha1.TargetState(capitalized(state)), Data: data}
		target.Kind, target.Group, _ = strings.Cut(parts[0], ".")
		if len(parts) == 3 {
			target.Namespace = parts[1]
		}
		r.Targets = append(r.Targets, target)
	case "note":
		// It only ends the value before it.
	default:
		return fmt.Errorf("a line has %.32q, not output, target, step or note", kind)
	}
	return nil
}

func nextWord(line string) (word, rest string) {
	end := strings.IndexAny(line, " \t\n")
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimLeft(line[end:], " \t\n")
}

// capitalized lets a state be written in any case.
func capitalized(word string) string {
	first := min(len(word), 1)
	return strings.ToUpper(word[:first]) + strings.ToLower(word[first:])
}
