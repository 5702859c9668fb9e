package debugpod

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
	"github.com/runengine/runengine/pkg/runner"
)

// roster is what is known of a step's workers.
type roster struct {
	total int32
	// listed are the run's. A status has only those of its last step, and has each value as one short line.
	listed []v1alpha1.WorkerStatus
	// present are the values as they are now. sure is true if the run had these, or never read any.
	present []string
	sure    bool
}

// chooseWorker prefers the one that failed.
func (p *planner) chooseWorker(step string, parameters map[string]string) (int32, runner.Worker, error) {
	spec := enginestate.WorkersOf(&p.Spec, step)
	if spec == nil && p.choice.Worker != "" {
		return 0, runner.Worker{}, errors.New(text.OnlyIf(step != "", "in step "+step+" ") + "there are no workers, so leave out --worker")
	}
	if spec == nil {
		return 0, runner.Worker{}, nil
	}
	workers, index := p.rosterOf(step, spec, parameters), int32(0)
	if len(workers.listed) > 0 {
		index = p.failedWorker()
	}
	if p.choice.Worker != "" {
		var err error
		index, err = workers.find(p.choice.Worker)
		if err != nil {
			return 0, runner.Worker{}, err
		}
	}
	worker := runner.Worker{Total: workers.total, Retries: workers.entry(index).Retries}
	if spec.Count == 0 {
		worker.Value = p.valueOf(workers, index)
	}
	return index, worker, nil
}

func (p *planner) rosterOf(step string, spec *v1alpha1.WorkersSpec, parameters map[string]string) roster {
	workers, source := roster{present: spec.Values}, ptr.Deref(spec.ValuesFrom, v1alpha1.ValuesSource{})
	_, replaced := p.choice.Parameters[source.Parameter]
	if source.Parameter != "" {
		workers.present = worklist.Lines([]byte(parameters[source.Parameter]))
	}
	if key := source.ConfigMapKeyRef; key != nil {
		var err error
		workers.present, err = p.ReadValues(*key)
		if err != nil {
			p.warn("%s", describe.Because("The workers' values cannot be read from ConfigMap "+key.Name, err))
		}
	}
	ofRun := int32(describe.WorkersOfStep(&p.Run, step))
	if ofRun == 0 || replaced {
		workers.total, workers.sure = cmp.Or(spec.Count, int32(len(workers.present))), true
		return workers
	}
	workers.total, workers.sure = ofRun, source.ConfigMapKeyRef == nil && p.sameInputs()
	if step == p.Run.Step {
		workers.listed = p.Run.Workers
		workers.sure = workers.sure || enginestate.QueueOf(&p.Run).Values == worklist.List{Values: workers.present}.Digest()
	}
	return workers
}

// failedWorker is the one that ended the run's last step, or else the first that has failed, or else the first.
func (p *planner) failedWorker() int32 {
	if queue := p.Run.Queue; queue != nil && queue.Failure != nil {
		return queue.Failure.Worker
	}
	if i := slices.IndexFunc(p.Run.Workers, enginestate.WorkerFailed); i >= 0 {
		return p.Run.Workers[i].Index
	}
	return ptr.Deref(enginestate.LatestAttempt(&p.Run).Worker, 0)
}

func (r roster) entry(index int32) v1alpha1.WorkerStatus {
	return describe.ListedWorker(&v1alpha1.RunEngineStatus{Workers: r.listed}, index)
}

// find takes a number for a value where the values are numbers, as logs does.
func (r roster) find(word string) (int32, error) {
	values := slices.Clone(r.present)
	if i := slices.Index(r.present, word); i >= 0 && r.sure {
		return int32(i), nil
	}
	for _, worker := range r.listed {
		if worker.Value == describe.ValueAsListed(word) && worker.Value != "" {
			return worker.Index, nil
		}
		if worker.Value != "" && !slices.Contains(values, worker.Value) {
			values = append(values, worker.Value)
		}
	}
	if i := slices.Index(r.present, word); i >= 0 && r.entry(int32(i)).Value == "" {
		return int32(i), nil
	} else if i >= 0 {
		return 0, fmt.Errorf("the list has %q now, but no worker of the run is known to have had it", word)
	}
	index, isNumber := parseIndex(word)
	numbersAreValues := slices.ContainsFunc(values, func(value string) bool {
		_, isNumber := parseIndex(value)
		return isNumber
	})
	switch {
	case len(values) > 0 && (!isNumber || numbersAreValues):
		return 0, fmt.Errorf("no worker has the value %q. The values are %s", word, text.List(values, maxNamed))
	case !isNumber:
		return 0, fmt.Errorf("there is no worker %q: no values are known, so --worker takes a number from 0", word)
	case r.total > 0 && index >= r.total:
		return 0, fmt.Errorf("there is no worker %d: the workers are 0 to %d", index, r.total-1)
	}
	return index, nil
}

func parseIndex(word string) (int32, bool) {
	index, err := strconv.ParseUint(word, 10, 31)
	return int32(index), err == nil
}

// valueOf would rather give none than another worker's.
func (p *planner) valueOf(workers roster, index int32) string {
	listed, inPlace := workers.entry(index).Value, ""
	if int(index) < len(workers.present) {
		inPlace = workers.present[index]
	}
	alike := slices.DeleteFunc(slices.Clone(workers.present), func(value string) bool { return describe.ValueAsListed(value) != listed })
	switch {
	case workers.sure && inPlace != "":
		return inPlace
	case len(alike) == 1:
		return alike[0]
	case listed != "" && !isCut(listed):
		return listed
	case inPlace != "" && inPlace == p.choice.Worker:
		p.warn("The list of values may have changed since the run, so %s may not be the number that this worker had.", v1alpha1.EnvWorker)
		return inPlace
	}
	p.warn("The value of worker %d is not known, so %s is not set. --worker VALUE takes one from the list as it is now.", index, v1alpha1.EnvValue)
	return ""
}
