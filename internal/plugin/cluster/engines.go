package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/avast/retry-go/v4"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/csaupgrade"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

var (
	// ErrReplaced follows the name of an object whose UID is no longer the one that was read.
	ErrReplaced = errors.New("was deleted and created again meanwhile, and the new one is left alone")
	// ErrRunQueued is why a run that waits behind another cannot be stopped yet.
	ErrRunQueued = errors.New("the run is queued")
)

// StateChoice gives the engineState for one version of an engine.
type StateChoice func(*v1alpha1.RunEngine) (v1alpha1.EngineState, error)

// SetEngineState writes a choice only to the version that it was made for, and chooses again if that has passed.
func (c *Client) SetEngineState(ctx context.Context, engine *v1alpha1.RunEngine, choose StateChoice) (*v1alpha1.RunEngine, error) {
	return c.patchEngine(ctx, engine, types.MergePatchType, func(live *v1alpha1.RunEngine) ([]byte, error) {
		state, err := choose(live)
		if err != nil {
			return nil, err
		}
		patch := statePatch{Metadata: metav1.ObjectMeta{ResourceVersion: live.ResourceVersion}}
		patch.Spec.EngineState = state
		if !enginestate.Stops(state) && state != live.Spec.EngineState {
			if err := c.NameCaller(ctx, &patch.Metadata, live); err != nil {
				return nil, err
			}
		}
		return json.Marshal(patch)
	})
}

type statePatch struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		EngineState v1alpha1.EngineState `json:"engineState"`
	} `json:"spec"`
}

// NameCaller is for a write that asks for a run. It takes the version of the engine that is edited, or nil for a new one.
func (c *Client) NameCaller(ctx context.Context, written *metav1.ObjectMeta, edited *v1alpha1.RunEngine) error {
	switch caller, err := c.WhoAmI(ctx); {
	case apierrors.IsForbidden(err), apierrors.IsNotFound(err):
		// A proxy in front of the API server may not pass the question on, and the run matters more than the name.
		c.listener.Warn(describe.Because("The run's record will not say who asked for it", err))
	case err != nil:
		return err
	case edited == nil:
		metav1.SetMetaDataAnnotation(written, v1alpha1.AnnotationCreatedBy, caller)
	default:
		metav1.SetMetaDataAnnotation(written, v1alpha1.AnnotationAskedBy, enginestate.AskedBy(edited, caller))
	}
	return nil
}

// patchEngine takes patches that name their resourceVersion, or nil for none. It never writes to a namesake.
// Only a conflict is retried: a restart whose answer was lost may have been served.
func (c *Client) patchEngine(ctx context.Context, engine *v1alpha1.RunEngine, patchType types.PatchType, patchFor func(*v1alpha1.RunEngine) ([]byte, error)) (written *v1alpha1.RunEngine, err error) {
	live := engine
	err = onConflict(ctx, func() (err error) {
		if live == nil {
			live, err = c.GetAgain(ctx, engine)
			if err != nil {
				return err
			}
		}
		patch, err := patchFor(live)
		if err != nil || patch == nil {
			return err
		}
		live = nil
		written, err = c.Engines.Patch(ctx, engine.Name, patchType, patch, metav1.PatchOptions{FieldManager: FieldManager})
		return c.explainNotFound(err, engine.Name)
	})
	return written, err
}

// AdoptFields takes over what was written from an earlier file. A field that has since been
// removed from the file would otherwise stay, and be run.
func (c *Client) AdoptFields(ctx context.Context, engine *v1alpha1.RunEngine) error {
	_, err := c.patchEngine(ctx, engine, types.JSONPatchType, func(live *v1alpha1.RunEngine) ([]byte, error) {
		writers := sets.New("kubectl-client-side-apply")
		// These may have set engineState, and the file must not undo a stop.
		if live.Spec.EngineState == v1alpha1.EngineStateActive {
			writers.Insert("kubectl-create", "kubectl-replace", FieldManager)
		}
		return csaupgrade.UpgradeManagedFieldsPatch(live, writers, FieldManager)
	})
	return err
}

// GetAgain reads this very engine.
func (c *Client) GetAgain(ctx context.Context, engine *v1alpha1.RunEngine) (*v1alpha1.RunEngine, error) {
	live, err := c.GetEngine(ctx, engine.Name)
	if err == nil && live.UID != engine.UID {
		return nil, fmt.Errorf("engine %s %w", engine.Name, ErrReplaced)
	}
	return live, err
}

// WishFor sets what StateToWrite makes of a wish.
func (c *Client) WishFor(ctx context.Context, engine *v1alpha1.RunEngine, wish v1alpha1.EngineState) (*v1alpha1.RunEngine, error) {
	return c.SetEngineState(ctx, engine, func(live *v1alpha1.RunEngine) (v1alpha1.EngineState, error) { return StateToWrite(live, wish) })
}

// StateToWrite is what a wish comes to for this version of the engine. It leaves alone one that is being deleted,
// whose kill may be what lets it go.
func StateToWrite(engine *v1alpha1.RunEngine, wish v1alpha1.EngineState) (v1alpha1.EngineState, error) {
	switch {
	case enginestate.Stops(wish) && engine.Spec.EngineState == v1alpha1.EngineStateKill:
		// A stop would put a stuck cleanup back to waiting.
		return v1alpha1.EngineStateKill, nil
	case !enginestate.Stops(wish) && engine.DeletionTimestamp != nil:
		return "", describe.BeingDeleted(engine)
	}
	return wish, nil
}

// StopRun stops or kills one run, and never an earlier or a later one. It returns ErrRunQueued
// if the run waits behind another.
func (c *Client) StopRun(ctx context.Context, engine *v1alpha1.RunEngine, run follow.FollowedRun, state v1alpha1.EngineState) error {
	errNothingToStop := errors.New("there is nothing to stop")
	choose := func(live *v1alpha1.RunEngine) (v1alpha1.EngineState, error) {
		switch number := run.NumberIn(live); {
		case run.OverIn(live):
			return "", errNothingToStop
		case enginestate.RunQueued(live, number):
			return "", ErrRunQueued
		case state == v1alpha1.EngineStateStop && enginestate.RestartPending(live) && number > 0 && number < enginestate.RunNumberAfterRestart(live):
			// Someone's restart is ending the run already, and a stop would take away the next.
			return "", errNothingToStop
		}
		return StateToWrite(live, state)
	}
	return follow.Reconnect(ctx, func() error {
		live, err := c.GetAgain(ctx, engine)
		if err == nil {
			_, err = c.SetEngineState(ctx, live, choose)
		}
		if errors.Is(err, errNothingToStop) || errors.Is(err, ErrNoEngine) || errors.Is(err, ErrReplaced) {
			return nil
		}
		return err
	}, retry.RetryIf(func(err error) bool { return !errors.Is(err, ErrRunQueued) && follow.IsTransient(err) }))
}

// answerPoll stands in for a watch, which would take a right that acknowledging does not need.
const answerPoll = 200 * time.Millisecond

// Acknowledge covers only what that version of the engine showed. It waits for the manager, for ever
// if patience is 0, and says what has followed.
func (c *Client) Acknowledge(ctx context.Context, shown *v1alpha1.RunEngine, done bool, patience time.Duration) (string, error) {
	meant, err := describe.AcknowledgementOf(shown, done)
	if err != nil {
		return "", err
	}
	_, err = c.patchEngine(ctx, shown, types.MergePatchType, func(live *v1alpha1.RunEngine) ([]byte, error) {
		if now, err := describe.AcknowledgementOf(live, done); err != nil || now.Subject != meant.Subject || live.Status.Run != shown.Status.Run {
			return nil, fmt.Errorf("nothing was acknowledged, because engine %s has changed meanwhile. Look at it again: %s", shown.Name, describe.CommandFor("status", shown))
		}
		return fmt.Appendf(nil, `{"metadata":{"resourceVersion":%q,"annotations":{%q:%q}}}`,
			live.ResourceVersion, v1alpha1.AnnotationAcknowledge, enginestate.AcknowledgementFor(live, done)), nil
	})
	if err != nil {
		return "", err
	}
	switch after, err := c.awaitAcknowledged(ctx, shown, patience); {
	case err != nil:
		return "", err
	case after != nil && after.Status.Run == shown.Status.Run && after.Status.Acknowledgement == nil:
		return "", fmt.Errorf("the manager found nothing to acknowledge in engine %s. Look at it again: %s", shown.Name, describe.CommandFor("status", shown))
	default:
		return describe.AfterAcknowledgement(shown, after), nil
	}
}

// awaitAcknowledged returns nil for an engine that is gone.
func (c *Client) awaitAcknowledged(ctx context.Context, shown *v1alpha1.RunEngine, patience time.Duration) (after *v1alpha1.RunEngine, _ error) {
	if patience > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	var taken bool
	err := wait.PollUntilContextCancel(ctx, answerPoll, true, func(ctx context.Context) (bool, error) {
		switch live, err := c.GetAgain(ctx, shown); {
		case errors.Is(err, ErrNoEngine) || errors.Is(err, ErrReplaced):
			after, taken = nil, true
			return true, nil
		case err != nil && follow.IsTransient(err):
			return false, nil
		case err != nil:
			return false, err
		default:
			id, _ := enginestate.AcknowledgementOn(live)
			after, taken = live, id != "" && id == live.Status.ObservedAcknowledgement
			// A wait that it ends takes a moment more to reach its final phase.
			ending := live.Status.Acknowledgement != nil && !live.Status.Phase.Final() && live.DeletionTimestamp == nil
			return taken && !ending, nil
		}
	})
	switch {
	case taken:
		return after, nil
	case wait.Interrupted(err):
		return nil, fmt.Errorf("no manager has taken the acknowledgement yet. It stays on engine %s, and counts when one does", shown.Name)
	}
	return nil, err
}

// GetEngineOrStandIn also takes the name of a managed Job that has no engine. It is only for what changes nothing.
func (c *Client) GetEngineOrStandIn(ctx context.Context, name string) (*v1alpha1.RunEngine, error) {
	engine, gone := c.GetEngine(ctx, name)
	if !errors.Is(gone, ErrNoEngine) {
		return engine, gone
	}
	job, err := c.Batch.Jobs(c.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil || ptr.Deref(job.Spec.ManagedBy, "") != v1alpha1.JobManager {
		return nil, gone
	}
	if standIn := c.standInOf(ctx, job.Name, job.UID); standIn != nil {
		c.listener.Note(fmt.Sprintf("Job %s has failed, and has no engine. Engine %s stands in for it.", name, standIn.Name))
		return standIn, nil
	}
	for _, condition := range job.Status.Conditions {
		if condition.Type == batchv1.JobFailed && condition.Status == corev1.ConditionTrue {
			return nil, fmt.Errorf("%w %s in namespace %s. The Job of that name has failed as %s", ErrNoEngine, name, c.Namespace,
				describe.OneLine(condition.Reason+": "+condition.Message))
		}
	}
	return nil, gone
}

// WarnOfFailedJob is for an engine that has stopped or completed, and whose Job has failed all the same.
func (c *Client) WarnOfFailedJob(ctx context.Context, engine *v1alpha1.RunEngine) {
	owner := metav1.GetControllerOfNoCopy(engine)
	if owner == nil || owner.Kind != "Job" || !engine.Status.Phase.Final() {
		return
	}
	if standIn := c.standInOf(ctx, owner.Name, owner.UID); standIn != nil {
		job, _ := enginestate.StandsInFor(standIn)
		c.listener.Warn(fmt.Sprintf("Job %s has failed, as engine %s tells. %s", job.Name, standIn.Name, describe.OneLine(job.Message)))
	}
}

// standInOf is nil if there is none, or it cannot be read.
func (c *Client) standInOf(ctx context.Context, job string, uid types.UID) *v1alpha1.RunEngine {
	engine, err := c.GetEngine(ctx, enginestate.StandInName(job, uid))
	if err != nil {
		return nil
	}
	if failed, standsIn := enginestate.StandsInFor(engine); !standsIn || failed.UID != uid {
		return nil
	}
	return engine
}
