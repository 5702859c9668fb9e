package scale

import (
	"context"
	"encoding/json"
	"reflect"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/tool"
	"github.com/runengine/runengine/internal/tools/workload"
)

// annotation holds a note.
const annotation = "runengine.dev/undo-scale"

// A note says, on the workload itself, how to undo what a run has done to it.
type note struct {
	Engine string `json:"engine"`
	Run    string `json:"run"`
	// Workload tells the note from a copy: a Deployment hands its annotations on to its ReplicaSets.
	Workload types.UID `json:"workload"`
	// Changes has one for each step whose change stands, oldest first.
	Changes []change `json:"changes"`
	// LeftAlone is set once an undo has seen someone else's change. From then on the note only
	// tells this run's later undos what to report.
	LeftAlone bool `json:"leftAlone,omitempty"`
}

type change struct {
	Step string `json:"step"`
	From int    `json:"from"`
	To   int    `json:"to"`
}

// noteOn returns the workload's note, or nil.
func noteOn(w *workload.Workload) *note {
	var n note
	if json.Unmarshal([]byte(w.Annotations[annotation]), &n) != nil || n.Workload != w.UID || len(n.Changes) == 0 {
		return nil
	}
	return &n
}

// ownNote returns the note that this run answers for, or nil. One of the engine's earlier runs
// counts only while it is in force: otherwise a person has dealt with it.
func ownNote(w *workload.Workload, env *tool.Env) *note {
	if n := noteOn(w); n != nil && n.Engine == env.UID && (n.Run == env.Run || n.inForce(w)) {
		return n
	}
	return nil
}

func (n *note) original() int { return n.Changes[0].From }

func (n *note) latest() change { return n.Changes[len(n.Changes)-1] }

// inForce reports whether the workload is still as the note's run has left it.
func (n *note) inForce(w *workload.Workload) bool {
	return !n.LeftAlone && w.Replicas == n.latest().To
}

func (n *note) equal(other *note) bool {
	return reflect.DeepEqual(n, other)
}

// write sets the replicas and the note, or removes the note if it is nil.
// It fails with a conflict if the workload has changed since it was read.
func write(ctx context.Context, api *kube.Client, w *workload.Workload, replicas int, n *note) error {
	var patch struct {
		Metadata struct {
			ResourceVersion string             `json:"resourceVersion"`
			Annotations     map[string]*string `json:"annotations"`
		} `json:"metadata"`
		Spec struct {
			Replicas int `json:"replicas"`
		} `json:"spec"`
	}
	patch.Metadata.ResourceVersion, patch.Spec.Replicas = w.ResourceVersion, replicas
	patch.Metadata.Annotations = map[string]*string{annotation: nil}
	if n != nil {
		encoded, err := json.Marshal(n)
		if err != nil {
			return err
		}
		patch.Metadata.Annotations[annotation] = new(string(encoded))
	}
	encoded, err := json.Marshal(patch)
	if err != nil {
		return err
	}
	return api.Patch(ctx, w.Ref().In(w.Namespace), encoded)
}
