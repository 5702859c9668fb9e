package scale

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/tools/fault"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/tool"
	"github.com/runengine/runengine/internal/tools/workload"
)

// extent is how much of a note to undo.
type extent int

const (
	// ownStep keeps what earlier steps have left for the teardown.
	ownStep extent = iota
	allSteps
)

const scaledBack = "someone else has scaled it back"

// An undoing is what the workload is to have, and what to report once it has that.
type undoing struct {
	replicas int
	note     *note
	fault.Reversal
}

func undo(ctx context.Context, env *tool.Env, target v1alpha1.TargetStatus, how extent) (fault.Reversal, error) {
	var result fault.Reversal
	// unanswered is a write that may have happened.
	var unanswered *undoing
	err := kube.Retry(ctx, func() error {
		w, err := workload.Get(ctx, env.API, target.Namespace, workload.Ref{Kind: target.Kind, Name: target.Name})
		if apierrors.IsNotFound(err) {
			result = fault.LeftAlone(target, "someone has deleted it")
			return nil
		}
		if err != nil {
			return err
		}
		// The note shows whether that write landed. The replicas may have moved on, as under an autoscaler.
		n := ownNote(w, env)
		if unanswered != nil && unanswered.note.equal(n) {
			result = unanswered.Reversal
			return nil
		}

		next := planUndo(w, n, env.Step, target, how)
		result = next.Reversal
		if next.replicas == w.Replicas && next.note.equal(n) {
			return nil
		}
		err = write(ctx, env.API, w, next.replicas, next.note)
		if kube.Unclear(err) {
			unanswered = &next
		}
		return err
	})
	return result, err
}

// planUndo is given the run's own note, or nil.
func planUndo(w *workload.Workload, n *note, step string, target v1alpha1.TargetStatus, how extent) undoing {
	if n == nil {
		return undoing{w.Replicas, nil, withoutNote(w, target)}
	}
	target = targetOf(w, n)
	switch {
	case !n.inForce(w) && w.Replicas == n.original():
		return undoing{w.Replicas, nil, fault.Reversal{Target: fault.Reverted(target), Interference: scaledBack}}
	case !n.inForce(w):
		marked := *n
		marked.LeftAlone = true
		return undoing{w.Replicas, &marked, fault.LeftAlone(target, fmt.Sprintf("someone else has scaled it, and it has %d replicas", w.Replicas))}
	case how == ownStep && n.latest().Step != step:
		return undoing{w.Replicas, n, fault.Reversal{Target: target, Interference: scaledBack}}
	case how == ownStep && len(n.Changes) > 1:
		rest := *n
		rest.Changes = n.Changes[:len(n.Changes)-1]
		return undoing{n.latest().From, &rest, fault.Reversal{Target: target}}
	}
	return undoing{n.original(), nil, fault.Reversal{Target: fault.Reverted(target)}}
}

// withoutNote goes by the report. Mostly the change was never made, or is undone already.
// But someone may have replaced the workload, and the note with it.
func withoutNote(w *workload.Workload, target v1alpha1.TargetStatus) fault.Reversal {
	var original int
	facts, _ := fault.Facts(name, target)
	if _, err := fmt.Sscanf(facts, factsFormat, &original); err == nil && w.Replicas == original {
		return fault.Reversal{Target: fault.Reverted(target), Interference: scaledBack}
	}
	return fault.LeftAlone(target, fmt.Sprintf("it has %d replicas, and lacks this run's annotation %s", w.Replicas, annotation))
}
