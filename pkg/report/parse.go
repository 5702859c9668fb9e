package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	maxSize      = 32 << 10
	maxShortName = 63
	maxLongName  = 253

	byteOrderMark = "\ufeff"
)

var (
	// ErrNotReport means that the text is ordinary output.
	ErrNotReport = errors.New(`it is neither a JSON object with "kind": "RunReport", nor has it a line that begins with "runengine:"`)
	// ErrIncomplete means that part of a report is missing from the result, and that
	// this part may have told of a Changed target.
	ErrIncomplete = errors.New("a Changed target may be lost")

	kindOfReport = regexp.MustCompile(`"kind"\s*:\s*"` + Kind + `"`)
	// Among lines, a misspelt word may hide a target.
	mayTellOfChange = regexp.MustCompile(`"targets"|(?i:runengine:.*(?:target|changed))`)
	reportState     = regexp.MustCompile(`"state"\s*:\s*"(Waiting|Running|Passed|Failed|Targeted|Changed|Reverted)"`)
)

// Parse reads a termination message or an annotation. Where an entry appears twice,
// the last counts. With an error it still returns all that could be read, and takes a
// target whose state it does not know for Changed.
func Parse(message string) (Report, error) {
	return parse(message, 0, false)
}

// ParseTermination is Parse for the termination message of one of so many containers, which has failed or has not.
func ParseTermination(message string, containers int, failed bool) (Report, error) {
	return parse(message, terminationLimit(containers), failed)
}

// InLines reports whether Parse would read the message as lines, and not as JSON.
func InLines(message string) bool {
	unmarked := strings.TrimPrefix(message, byteOrderMark)
	return !hasKind(strings.TrimSpace(unmarked)) && reportLine.MatchString(unmarked)
}

// CutOff returns ErrIncomplete for a termination message that is as long as a kubelet lets it be.
func CutOff(message string, containers int) error {
	return cutOff(message, terminationLimit(containers))
}

func cutOff(message string, cutAt int) error {
	if cutAt == 0 || len(message) < cutAt {
		return nil
	}
	return fmt.Errorf("it is cut off, since this termination message holds only %d bytes; %w", cutAt, ErrIncomplete)
}

// parse takes the length at which a kubelet cuts the message, or 0.
func parse(message string, cutAt int, failed bool) (Report, error) {
	unmarked := strings.TrimPrefix(message, byteOrderMark)
	whole := strings.TrimSpace(unmarked)
	var all Report
	var err error
	switch {
	case len(message) > maxSize:
		err = fmt.Errorf("it is longer than %d KiB", maxSize>>10)
	case hasKind(whole):
		all, err = decode(whole)
	case reportLine.MatchString(unmarked):
		all, err = decodeLines(unmarked, failed)
		// Unlike JSON, lines do not show it.
		err = cmp.Or(cutOff(message, cutAt), err)
	case beheaded(message):
		return Report{}, fmt.Errorf("its beginning is cut off, since a termination message holds only 4 KiB; %w", ErrIncomplete)
	default:
		return Report{}, ErrNotReport
	}
	if err != nil && !errors.Is(err, ErrIncomplete) && mayTellOfChange.MatchString(whole) {
		err = fmt.Errorf("%w; %w", err, ErrIncomplete)
	}
	valid, invalid := all.valid()
	if err == nil || errors.Is(invalid, ErrIncomplete) && !errors.Is(err, ErrIncomplete) {
		err = invalid
	}
	return valid, err
}

// hasKind looks only at the first value's own kind if it can: a log may quote a report.
func hasKind(message string) bool {
	var first struct {
		Kind string `json:"kind"`
	}
	if json.NewDecoder(strings.NewReader(message)).Decode(&first) == nil {
		return first.Kind == Kind
	}
	return strings.HasPrefix(message, "{") && kindOfReport.MatchString(message)
}

// beheaded recognises a report whose kind is gone: a kubelet keeps the end of a file that is too long.
func beheaded(message string) bool {
	return len(message) >= maxTerminationMessage && !json.Valid([]byte(message)) &&
		strings.HasSuffix(strings.TrimSpace(message), "}") && (kindOfReport.MatchString(message) || reportState.MatchString(message))
}

// decode takes several documents too, as a shell's >> writes them.
func decode(message string) (Report, error) {
	var all Report
	var misfit error
	decoder := json.NewDecoder(strings.NewReader(message))
	// A misspelt key would hide a failed step.
	decoder.DisallowUnknownFields()
	for {
		var next struct {
			document
			// The other fields of a step's status are the manager's.
			Steps []struct {
				Name    string             `json:"name"`
				State   v1alpha1.StepState `json:"state"`
				Message string             `json:"message"`
			} `json:"steps"`
			Outputs map[string]json.RawMessage `json:"outputs"`
		}
		err := decoder.Decode(&next)
		var broken *json.SyntaxError
		switch {
		case errors.Is(err, io.EOF):
			return all, misfit
		case errors.Is(err, io.ErrUnexpectedEOF):
			return all, errors.New("it is cut off")
		case errors.As(err, &broken):
			return all, err
		}
		misfit = cmp.Or(misfit, err)
		for _, step := range next.Steps {
			all.Steps = append(all.Steps, v1alpha1.StepStatus{Name: step.Name, State: step.State, Message: step.Message})
		}
		all.Targets = append(all.Targets, next.Targets...)
		for _, key := range slices.Sorted(maps.Keys(next.Outputs)) {
			if value, ok := outputText(next.Outputs[key]); ok {
				all.SetOutput(key, value)
			} else {
				misfit = cmp.Or(misfit, fmt.Errorf("output %.63q is not a string, a number or a boolean", key))
			}
		}
	}
}

// outputText keeps a number or a boolean as it was written.
func outputText(raw json.RawMessage) (value string, ok bool) {
	if json.Unmarshal(raw, &value) == nil {
		return value, true
	}
	return string(raw), raw[0] != '{' && raw[0] != '['
}

// valid returns the entries that can be stored, and the gravest fault.
func (r *Report) valid() (Report, error) {
	var kept Report
	var lost, fault error
	for _, step := range r.Steps {
		switch {
		case !fits(step.Name, maxShortName):
			fault = cmp.Or(fault, fmt.Errorf("a step needs a name of at most %d bytes", maxShortName))
		case !slices.Contains([]v1alpha1.StepState{v1alpha1.StepWaiting, v1alpha1.StepRunning, v1alpha1.StepPassed, v1alpha1.StepFailed}, step.State):
			fault = cmp.Or(fault, fmt.Errorf("step %q has the state %.32q, not Waiting, Running, Passed or Failed", step.Name, step.State))
		default:
			kept.Steps = append(kept.Steps, step)
		}
	}
	for _, target := range r.Targets {
		// These are the manager's, and come back from a teardown that repeats what it was told.
		target.Step, target.ByTool = "", false
		if !slices.Contains([]v1alpha1.TargetState{v1alpha1.TargetTargeted, v1alpha1.TargetChanged, v1alpha1.TargetReverted}, target.State) {
			fault = cmp.Or(fault, fmt.Errorf("target %.63q has the state %.32q, not Targeted, Changed or Reverted", target.Name, target.State))
			target.State = v1alpha1.TargetChanged
		}
		switch err := checkTarget(target); {
		case err == nil:
			kept.Targets = append(kept.Targets, target)
		case target.State == v1alpha1.TargetChanged:
			lost = cmp.Or(lost, fmt.Errorf("%w; %w", err, ErrIncomplete))
		default:
			fault = cmp.Or(fault, err)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(r.Outputs)) {
		if value := r.Outputs[key]; fits(key, maxShortName) && text.Size(value) <= MaxOutputValue {
			kept.SetOutput(key, value)
		} else {
			fault = cmp.Or(fault, fmt.Errorf("output %.63q needs a key of at most %d bytes and a value of at most %d", key, maxShortName, MaxOutputValue))
		}
	}
	return kept, cmp.Or(lost, fault)
}

func checkTarget(target v1alpha1.TargetStatus) error {
	switch {
	case !fits(target.Kind, maxShortName) || !fits(target.Name, maxLongName) ||
		text.Size(target.Group) > maxLongName || text.Size(target.Namespace) > maxShortName:
		return fmt.Errorf("target %.63q needs a kind and a name, no longer than Kubernetes allows", target.Name)
	case text.Size(target.Data) > MaxData:
		return fmt.Errorf("target %.63q has more than %d bytes of data", target.Name, MaxData)
	}
	return nil
}

func fits(name string, limit int) bool {
	return name != "" && text.Size(name) <= limit
}
