// Package report is the format in which a runner tells its engine about steps,
// targets and outputs, with a writer for runners written in Go.
package report

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Kind marks a JSON document as a report.
const Kind = "RunReport"

// The limits of a report's values, in bytes of JSON. A report past one is not valid,
// since a value that the teardown relies on must not be cut.
const (
	MaxData        = 1024
	MaxOutputValue = 512
)

// A kubelet keeps so much of a container's termination message, and of all a pod's together.
const (
	maxTerminationMessage = 4096
	maxPodMessages        = 12 * 1024
)

// Report is what a runner or a teardown has to say. The zero value is ready to use.
type Report struct {
	Steps   []v1alpha1.StepStatus   `json:"steps,omitempty"`
	Targets []v1alpha1.TargetStatus `json:"targets,omitempty"`
	Outputs map[string]string       `json:"outputs,omitempty"`
}

type document struct {
	Kind string `json:"kind"`
	Report
}

// SetStep adds a step, or replaces the one of that name.
func (r *Report) SetStep(name string, state v1alpha1.StepState, message string) {
	step := v1alpha1.StepStatus{Name: name, State: state, Message: message}
	if i := slices.IndexFunc(r.Steps, func(s v1alpha1.StepStatus) bool { return s.Name == name }); i >= 0 {
		r.Steps[i] = step
		return
	}
	r.Steps = append(r.Steps, step)
}

// SetTarget adds a target, or replaces the entry for the same object. Report a
// target as Changed before changing it: the runner may be killed in between.
func (r *Report) SetTarget(target v1alpha1.TargetStatus) {
	same := func(t v1alpha1.TargetStatus) bool {
		t.State, t.Data = target.State, target.Data
		return t == target
	}
	if i := slices.IndexFunc(r.Targets, same); i >= 0 {
		r.Targets[i] = target
		return
	}
	r.Targets = append(r.Targets, target)
}

// SetOutput adds an output, or replaces the one of that key.
func (r *Report) SetOutput(key, value string) {
	if r.Outputs == nil {
		r.Outputs = map[string]string{}
	}
	r.Outputs[key] = value
}
