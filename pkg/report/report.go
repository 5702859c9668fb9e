// Package report is the format in which a runner tells its engine about steps,
// targets and outputs, with a writer for runners written in Go.
package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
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

func terminationLimit(containers int) int {
	return min(maxTerminationMessage, maxPodMessages/max(1, containers))
}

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

// Encode returns the report as the value of the annotation v1alpha1.AnnotationReport.
func (r *Report) Encode() (string, error) {
	data, err := r.encode(maxSize)
	return string(data), err
}

// WriteOptions describes the container that writes a report.
type WriteOptions struct {
	// Path is its terminationMessagePath. The default is /dev/termination-log.
	Path string
	// Containers is how many its pod has, init containers included. More than three
	// lower the limit of 4 KiB.
	Containers int
}

// Write makes the report the container's termination message. It can be called after
// every change. If the report is too long the steps' messages are left out; if it still
// is, Write fails and the last message stays.
func (r *Report) Write(opts WriteOptions) error {
	data, err := r.encode(terminationLimit(opts.Containers))
	if err != nil {
		return err
	}
	// The file is a mount, so it cannot be replaced by a rename. It is not truncated
	// first, which would leave no report at all if the container were killed just then.
	file, err := os.OpenFile(cmp.Or(opts.Path, "/dev/termination-log"), os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Truncate(int64(len(data))), file.Close()); err != nil {
		return fmt.Errorf("writing the report: %w", err)
	}
	return nil
}

func (r *Report) encode(limit int) ([]byte, error) {
	if _, err := r.valid(); err != nil {
		return nil, err
	}
	data, err := json.Marshal(document{Kind, *r})
	if err == nil && len(data) > limit {
		terse := Report{Steps: slices.Clone(r.Steps), Targets: r.Targets, Outputs: r.Outputs}
		for i := range terse.Steps {
			terse.Steps[i].Message = ""
		}
		data, err = json.Marshal(document{Kind, terse})
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("encoding the report: %w", err)
	case len(data) > limit:
		return nil, fmt.Errorf("the report takes %d bytes, and only %d fit", len(data), limit)
	}
	return data, nil
}
