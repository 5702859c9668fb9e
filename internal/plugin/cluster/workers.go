package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// CheckWorker passes nil, which stands for all workers. It takes how many workers there are, which is 0 for a single runner.
func CheckWorker(index *int32, workers int) error {
	switch {
	case index == nil || int(*index) < max(workers, 1):
		return nil
	case workers <= 1:
		return fmt.Errorf("there is no worker %d: the only runner is worker 0", *index)
	}
	return fmt.Errorf("there is no worker %d: the workers are 0 to %d", *index, workers-1)
}

var errNoStepHasWorkers = errors.New("no step has workers, so leave out --worker")

// CheckWorkerIn is CheckWorker for a run that is yet to begin.
func CheckWorkerIn(index *int32, spec *v1alpha1.RunEngineSpec) error {
	if index != nil && len(describe.StepsInSpec(spec)) > 0 && workersIn(spec) == 0 {
		return errNoStepHasWorkers
	}
	return CheckWorker(index, workersIn(spec))
}

// workersIn is the most that any step has, and 0 for an engine without workers. For values that are yet to be read, it is the most that there can be.
func workersIn(spec *v1alpha1.RunEngineSpec) (most int) {
	for _, step := range stepsMeant("", describe.StepsInSpec(spec)) {
		most = max(most, countWorkers(enginestate.WorkersOf(spec, step)))
	}
	return most
}

func countWorkers(workers *v1alpha1.WorkersSpec) int {
	switch {
	case workers == nil:
		return 0
	case workers.ValuesFrom != nil:
		return worklist.MaxValues
	}
	return max(int(workers.Count), len(workers.Values))
}

// ParseIndex reports false for anything but a number from 0.
func ParseIndex(word string) (int32, bool) {
	index, err := strconv.ParseUint(word, 10, 31)
	return int32(index), err == nil
}

// ChooseWorker checks the worker that a log selects. It finds out whether the log's Value is one, or is an index.
// The spec is nil for a past run, and the status is nil for one that has not begun.
func ChooseWorker(log *follow.RunLog, spec *v1alpha1.RunEngineSpec, status *v1alpha1.RunEngineStatus) error {
	known := knownWorkers{complete: true}
	for _, step := range stepsMeant(log.Step, describe.StepsOfRun(spec, status)) {
		ofStep := workersKnown(spec, status, step)
		if ofStep.complete && ofStep.valuesOf > 0 {
			log.AddValues(ofStep.valuesOf, step, ofStep.values)
		}
		known.add(ofStep)
	}
	index, isNumber := ParseIndex(log.Value)
	log.Value = describe.ValueAsListed(log.Value)
	// Where values are numbers, an index could show another's log in silence.
	numbersAreValues := slices.ContainsFunc(known.values, func(value string) bool {
		_, isNumber := ParseIndex(value)
		return isNumber
	})
	switch {
	case log.Value == "" || slices.Contains(known.values, log.Value):
	case isNumber && !numbersAreValues:
		log.Worker, log.Value = &index, ""
	case !known.byValue:
		return fmt.Errorf("there is no worker %q: the run has no values, so --worker takes a number from 0", log.Value)
	case known.complete:
		return fmt.Errorf("no worker has the value %q. The values are %s", log.Value, text.List(known.values, 10))
	}
	if log.Worker != nil && log.Step == "" && known.total == 0 && len(describe.StepsOfRun(spec, status)) > 0 {
		return errNoStepHasWorkers
	}
	return CheckWorker(log.Worker, known.total)
}

// ValuesOfWorkers are those of the status's present step, by index. It is nil unless all are known. The spec is nil for a past run.
func ValuesOfWorkers(spec *v1alpha1.RunEngineSpec, status *v1alpha1.RunEngineStatus) []string {
	if known := workersKnown(spec, status, status.Step); known.complete {
		return known.values
	}
	return nil
}

type knownWorkers struct {
	total   int
	byValue bool
	// values are as a status has them. complete is true if they are all.
	values   []string
	complete bool
	// valuesOf is the run that has taken them, or 0 if none has yet.
	valuesOf int32
}

func (k *knownWorkers) add(other knownWorkers) {
	k.total, k.byValue, k.values = max(k.total, other.total), k.byValue || other.byValue, append(k.values, other.values...)
	k.complete = k.complete && (other.complete || !other.byValue)
}

func (k *knownWorkers) takeAll(values []string) {
	k.values, k.complete = nil, true
	for _, value := range values {
		k.values = append(k.values, describe.ValueAsListed(value))
	}
}

// workersOfOtherStep is for one that is over or yet to come, of which the status has at most a count.
func workersOfOtherStep(inSpec *v1alpha1.WorkersSpec, status *v1alpha1.RunEngineStatus, step string) knownWorkers {
	known := knownWorkers{total: cmp.Or(describe.WorkersOfStep(status, step), countWorkers(inSpec)), valuesOf: status.Run}
	known.byValue = known.total > 0
	// The spec's list is the run's unless that has been edited.
	if inSpec != nil && !enginestate.RunOutdated(status) {
		known.byValue = inSpec.Count == 0
		if len(inSpec.Values) == known.total {
			known.takeAll(inSpec.Values)
		}
	}
	return known
}

func workersKnown(spec *v1alpha1.RunEngineSpec, status *v1alpha1.RunEngineStatus, step string) (known knownWorkers) {
	var inSpec *v1alpha1.WorkersSpec
	if spec != nil {
		inSpec = enginestate.WorkersOf(spec, step)
	}
	if status != nil && status.Step != "" && status.Step != step {
		return workersOfOtherStep(inSpec, status, step)
	}
	wanted := ptr.Deref(inSpec, v1alpha1.WorkersSpec{})
	var queue v1alpha1.QueueStatus
	if status != nil {
		queue = ptr.Deref(enginestate.QueueOf(status), queue)
		for _, worker := range status.Workers {
			known.values = append(known.values, worker.Value)
		}
		known.values = slices.DeleteFunc(known.values, func(value string) bool { return value == "" })
	}
	known.total, known.byValue = int(queue.Total), queue.Values != ""
	known.complete = known.total > 0 && len(known.values) == known.total
	notRead := spec != nil && known.total == 0 && (status == nil || len(status.Attempts) == 0 || status.Queue != nil)
	if !notRead && status != nil {
		known.valuesOf = status.Run
	}
	if notRead {
		known.total, known.byValue = countWorkers(inSpec), wanted.Count == 0 && inSpec != nil
	}
	// The spec's list may have been edited since the run took it.
	if len(wanted.Values) > 0 && (notRead || queue.Values == (worklist.List{Values: wanted.Values}).Digest()) {
		known.takeAll(wanted.Values)
	}
	return known
}
