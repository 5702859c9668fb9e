// Package reportmerge merges reports into an engine's status, within that status's bounds. It is pure.
package reportmerge

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/outputs"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/report"
)

const (
	maxSteps   = 40
	maxOutputs = 20
	// maxTargetBytes holds about 150 targets with short names and little data.
	maxTargetBytes = 20 << 10
	maxProblems    = 5
	maxProblem     = 256
)

// Batch is the reports that are on a run's pods at one time.
type Batch struct {
	namespace string
	step      string
	steps     ordered[string, v1alpha1.StepStatus]
	targets   ordered[v1alpha1.TargetStatus, v1alpha1.TargetStatus]
	outputs   map[string]string
	problems  []string
	lost      bool
}

// ordered is a map that remembers the order of its keys' first appearance.
type ordered[K comparable, V any] struct {
	index  map[K]int
	values []V
}

func (o *ordered[K, V]) set(key K, value V) {
	if i, found := o.index[key]; found {
		o.values[i] = value
		return
	}
	if o.index == nil {
		o.index = map[K]int{}
	}
	o.index[key], o.values = len(o.values), append(o.values, value)
}

func (o *ordered[K, V]) get(key K) (value V) {
	if i, found := o.index[key]; found {
		value = o.values[i]
	}
	return value
}

// NewBatch takes the namespace for targets that name none.
func NewBatch(namespace string) *Batch {
	return &Batch{namespace: namespace, outputs: map[string]string{}}
}

// OfStep makes the targets that no tool reports those of a step with a pod of its own.
func (b *Batch) OfStep(name string) *Batch {
	b.step = name
	return b
}

// Weight is how far a report can overrule those added before it.
type Weight int

const (
	// Peer is for a spawned pod's annotation, which hides no other pod's failure or change.
	Peer Weight = iota
	// Lead is for the runner's annotation, which does so only by saying Passed or Reverted.
	Lead
	// Final is for a termination message, which overrules all.
	Final
)

// Add takes the results of report.Parse. source begins the sentence about an error.
func (b *Batch) Add(read report.Report, weight Weight, source string, err error) {
	var steps ordered[string, v1alpha1.StepStatus]
	for _, step := range read.Steps {
		step.Message = text.Line(step.Message, enginestate.MaxStepMessage)
		steps.set(step.Name, step)
	}
	for _, step := range steps.values {
		if b.steps.get(step.Name).State != v1alpha1.StepFailed || weight.overrules(step.State == v1alpha1.StepPassed) {
			b.steps.set(step.Name, step)
		}
	}
	var targets ordered[v1alpha1.TargetStatus, v1alpha1.TargetStatus]
	for _, target := range read.Targets {
		target.Namespace = cmp.Or(target.Namespace, b.namespace)
		target.Step = text.OnlyIf(!target.ByTool, b.step)
		targets.set(identity(target), target)
	}
	for _, target := range targets.values {
		if b.targets.get(identity(target)).State != v1alpha1.TargetChanged || weight.overrules(target.State != v1alpha1.TargetTargeted) {
			b.targets.set(identity(target), target)
		}
	}
	maps.Copy(b.outputs, read.Outputs)
	if err != nil {
		b.problems = append(b.problems, fmt.Sprintf("%s is not valid: %v", source, err))
		b.lost = b.lost || errors.Is(err, report.ErrIncomplete)
	}
}

func (w Weight) overrules(explicitly bool) bool {
	return w == Final || w == Lead && explicitly
}

// Steps returns the steps that the batch reports on.
func (b *Batch) Steps() []v1alpha1.StepStatus {
	return b.steps.values
}

// Outputs returns those that the batch reports.
func (b *Batch) Outputs() map[string]string {
	return b.outputs
}

// Open returns what no other worker's report may hide: the steps that have failed or still run, and the Changed targets.
func (b *Batch) Open() report.Report {
	return report.Report{
		Steps: slices.DeleteFunc(slices.Clone(b.steps.values), func(s v1alpha1.StepStatus) bool {
			return s.State != v1alpha1.StepFailed && s.State != v1alpha1.StepRunning
		}),
		Targets: slices.DeleteFunc(slices.Clone(b.targets.values), func(t v1alpha1.TargetStatus) bool { return t.State != v1alpha1.TargetChanged }),
	}
}

// MergeInto writes the batch over what the status has.
func (b *Batch) MergeInto(status *v1alpha1.RunEngineStatus) {
	b.merge(status, true)
}

// AddTo writes only what the status has had no report on.
func (b *Batch) AddTo(status *v1alpha1.RunEngineStatus) {
	b.merge(status, false)
}

func (b *Batch) merge(status *v1alpha1.RunEngineStatus, overwrite bool) {
	for _, problem := range b.problems {
		note(status, problem, b.lost)
	}
	for _, step := range b.steps.values {
		mergeStep(status, step, overwrite)
	}
	room := maxTargetBytes - TargetBytes(status.Targets...)
	for _, target := range b.targets.values {
		room = mergeTarget(status, target, overwrite, room)
	}
	for _, key := range slices.Sorted(maps.Keys(b.outputs)) {
		switch _, known := status.Outputs[key]; {
		case known && !overwrite:
		case !known && len(status.Outputs) >= maxOutputs:
			note(status, fmt.Sprintf("Outputs past the limit of %d were dropped.", maxOutputs), false)
		case status.Outputs == nil:
			status.Outputs = map[string]string{key: b.outputs[key]}
		default:
			status.Outputs[key] = b.outputs[key]
		}
	}
}

// mergeStepWithPod leaves its state to the manager, but for a failure that is reported while it runs.
func mergeStepWithPod(status *v1alpha1.RunEngineStatus, step v1alpha1.StepStatus) {
	present := enginestate.PresentStep(status)
	if step.Name != present.Name || status.Teardown != nil || present.LaunchTime == nil {
		return
	}
	present.Message = cmp.Or(step.Message, present.Message)
	if status.Phase == v1alpha1.PhaseFinalizing {
		return
	}
	present.State = v1alpha1.StepRunning
	if step.State == v1alpha1.StepFailed {
		present.State = step.State
	}
}

func mergeStep(status *v1alpha1.RunEngineStatus, step v1alpha1.StepStatus, overwrite bool) {
	if enginestate.PlaceOfStep(status, step.Name) >= 0 {
		mergeStepWithPod(status, step)
		return
	}
	if i := slices.IndexFunc(status.Steps, func(s v1alpha1.StepStatus) bool { return s.Name == step.Name }); i >= 0 {
		if overwrite || status.Steps[i].State == v1alpha1.StepWaiting {
			status.Steps[i] = step
		}
		return
	}
	if len(status.Steps) < maxSteps {
		status.Steps = append(status.Steps, step)
		return
	}
	note(status, fmt.Sprintf("Steps past the limit of %d were dropped.", maxSteps), false)
	// A failure must show, or the run would pass. The last step is never a declared one.
	if last := &status.Steps[maxSteps-1]; step.State == v1alpha1.StepFailed && last.State != v1alpha1.StepFailed {
		*last = step
	}
}

func note(status *v1alpha1.RunEngineStatus, problem string, changesLost bool) {
	notes := &status.Report
	notes.ChangesLost = notes.ChangesLost || changesLost
	if len(notes.Problems) >= maxProblems {
		return
	}
	problem = text.Line(problem, maxProblem)
	if !slices.Contains(notes.Problems, problem) {
		notes.Problems = append(notes.Problems, problem)
	}
}

// Reset leaves the status with only the declared steps, and the declared targets that have names.
func Reset(status *v1alpha1.RunEngineStatus, steps []v1alpha1.Step, targets []v1alpha1.Target, namespace string) {
	var declared report.Report
	for _, step := range steps {
		declared.Steps = append(declared.Steps, v1alpha1.StepStatus{Name: step.Name, State: v1alpha1.StepWaiting})
	}
	for _, target := range targets {
		for _, name := range target.Names {
			declared.Targets = append(declared.Targets, v1alpha1.TargetStatus{
				Group: target.Group, Kind: target.Kind, Namespace: target.Namespace, Name: name, State: v1alpha1.TargetTargeted,
			})
		}
	}
	status.Steps, status.Targets, status.Outputs = nil, nil, nil
	batch := NewBatch(namespace)
	batch.Add(declared, Final, "", nil)
	batch.MergeInto(status)
	// Declared targets that do not fit are no report's fault.
	status.Report = v1alpha1.ReportStatus{}
}

// TakeOutputsOfSteps leaves the status with the outputs of the steps that have passed.
func TakeOutputsOfSteps(status *v1alpha1.RunEngineStatus) {
	status.Outputs = nil
	for _, step := range status.Steps {
		if enginestate.StepPassed(step) {
			(&Batch{outputs: outputs.OfFirstWorker(step)}).MergeInto(status)
		}
	}
}

// Close gives unfinished steps their last state.
func Close(status *v1alpha1.RunEngineStatus) {
	last := v1alpha1.StepAborted
	if status.Phase == v1alpha1.PhaseCompleted {
		last = v1alpha1.StepSkipped
	}
	for i := range status.Steps {
		switch step := &status.Steps[i]; {
		case step.State == v1alpha1.StepWaiting && enginestate.PlaceOfStep(status, step.Name) >= 0:
			step.State = v1alpha1.StepSkipped
		case step.State == v1alpha1.StepWaiting || step.State == v1alpha1.StepRunning:
			step.State = last
		}
	}
}
