package attempt

import (
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// WorklistKey names the run's stored values. Its digest is empty if there are none yet.
func WorklistKey(v decide.View) snapshot.WorklistKey {
	return snapshot.WorklistKey{Engine: v.Engine.UID, Run: v.Status.Run, Digest: ptr.Deref(v.Status.Queue, v1alpha1.QueueStatus{}).Values}
}

// Worklist returns a stored list, or nil if it is gone. The result is not done while that is not known.
func Worklist(v decide.View, key snapshot.WorklistKey) (*worklist.List, decide.Result) {
	switch list, known := v.Worklist(key); {
	case key.Digest == "":
		return &worklist.List{}, decide.Result{}
	case known:
		return list, decide.Result{}
	case v.Failed(effect.ReadWorklist{}):
		return nil, decide.WaitAs(v1alpha1.ReasonWaitingForValues, "No worker starts until the values can be read.")
	}
	return nil, decide.Needs(effect.ReadWorklist{Key: key})
}

// Values are those of the run's workers. The result is not done if they cannot be had.
func Values(v decide.View) ([]string, decide.Result) {
	switch list, wait := Worklist(v, WorklistKey(v)); {
	case wait.State != decide.Done:
		return nil, wait
	case list == nil:
		return nil, decide.EndAs(v1alpha1.ReasonInvalidSpec, "No further worker can be created, because the ControllerRevision with their values is gone.")
	default:
		return list.Values, wait
	}
}

// noteValues is for the workers that are about to get their pods.
func noteValues(d *decide.Draft, values []string) {
	for i, worker := range d.Status.Workers {
		if worker.PodUID == "" && int(worker.Index) < len(values) {
			d.Status.Workers[i].Value = text.Line(values[worker.Index], enginestate.MaxWorkerValue)
		}
	}
}
