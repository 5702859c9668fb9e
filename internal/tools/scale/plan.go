package scale

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/internal/tools/tool"
	"github.com/runengine/runengine/internal/tools/workload"
)

// Each error in this file continues a sentence that begins with the workload's name.

// noteAfterScaling returns the note that goes with this step's change.
func noteAfterScaling(w *workload.Workload, env *tool.Env, to int) (*note, error) {
	var earlier []change
	from := w.Replicas
	switch n := noteOn(w); {
	case n == nil:
	case !n.inForce(w):
		if ownNote(w, env) != nil && w.Replicas != n.original() {
			return nil, errors.New("was scaled by someone else after this run had scaled it")
		}
	case n.Engine != env.UID:
		// Whichever undo came second would bring back the other's fault.
		return nil, fmt.Errorf("is still scaled by another engine: wait for its teardown, or scale it back to %d by hand (the engine's UID is %s)",
			n.original(), n.Engine)
	case n.Run != env.Run:
		from = n.original()
	case n.latest().Step == env.Step:
		// This step has been here: its write's answer was lost, or its last pod was.
		earlier, from = n.Changes[:len(n.Changes)-1], n.latest().From
	default:
		earlier = n.Changes
	}
	if from == to {
		return nil, fmt.Errorf("has %d replicas as it is, so nothing would be tested", to)
	}
	return &note{Engine: env.UID, Run: env.Run, Workload: w.UID, Changes: append(slices.Clip(earlier), change{env.Step, from, to})}, nil
}

// checkSafe refuses a change that would not last, or that scaling back would not undo.
func checkSafe(w *workload.Workload, to int) error {
	switch owner := metav1.GetControllerOf(w); {
	case w.DeletionTimestamp != nil:
		return errors.New("is being deleted")
	case w.Kind == workload.ReplicaSet && owner != nil:
		return fmt.Errorf("belongs to %s/%s, which would scale it back: scale that instead", strings.ToLower(owner.Kind), owner.Name)
	case w.DeletesClaims && to < w.Replicas:
		return errors.New("would delete its volumes, which no undo brings back: set its persistentVolumeClaimRetentionPolicy.whenScaled to Retain")
	}
	return nil
}

// checkAutoscalers refuses a change that an autoscaler would overwrite.
// One whose minimum is above 0 leaves a workload at 0 alone.
func checkAutoscalers(w *workload.Workload, to int, autoscalers []autoscalingv2.HorizontalPodAutoscaler) error {
	for _, autoscaler := range autoscalers {
		target, least := autoscaler.Spec.ScaleTargetRef, autoscaler.Spec.MinReplicas
		switch {
		case target.Kind != w.Kind || target.Name != w.Name || !strings.HasPrefix(target.APIVersion, appsv1.GroupName+"/"):
		case least != nil && *least == 0:
			return fmt.Errorf("has the autoscaler %s, which would scale it back, even from 0", autoscaler.Name)
		case to != 0:
			return fmt.Errorf("has the autoscaler %s, which would scale it back: only --to 0 pauses that", autoscaler.Name)
		}
	}
	return nil
}
