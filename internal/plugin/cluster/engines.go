package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/avast/retry-go/v4"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/csaupgrade"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/predict"
)

var (
	// ErrReplaced follows the name of an object whose UID is no longer the one that was read.
	ErrReplaced = errors.New("was deleted and created again meanwhile, and the new one is left alone")
	// ErrRunQueued is why a run that waits behind another cannot be stopped yet.
	ErrRunQueued = errors.New("the run is queued")
)

// EngineCheck returns an error for a version of an engine that must be left alone.
type EngineCheck func(live *v1alpha1.RunEngine) error

// Take writes an action only to a version that passes the check, and checks again if that has passed. It returns the engine as the write has left it.
func (c *Client) Take(ctx context.Context, engine *v1alpha1.RunEngine, action predict.Action, check EngineCheck) (*v1alpha1.RunEngine, error) {
	var meant *v1alpha1.RunEngine
	written, err := c.patchEngine(ctx, engine, types.MergePatchType, func(live *v1alpha1.RunEngine) ([]byte, error) {
		if err := check(live); err != nil {
			return nil, err
		}
		meant = live.DeepCopy()
		meant.Spec.EngineState, meant.Generation = predict.StateFor(live, action), live.Generation+1
		return c.patchFor(ctx, live, action)
	})
	if !MayHaveBeenStored(err) || c.writeID == "" {
		return written, err
	}
	if live, readErr := c.GetAgain(ctx, engine); readErr == nil && c.HasWritten(live) {
		return meant, nil
	}
	return nil, err
}

func (c *Client) patchFor(ctx context.Context, live *v1alpha1.RunEngine, action predict.Action) ([]byte, error) {
	if err := predict.Check(live, action); err != nil {
		return nil, err
	}
	patch := enginePatch{Metadata: metav1.ObjectMeta{ResourceVersion: live.ResourceVersion}}
	c.sign(&patch.Metadata, live)
	if action == predict.Acknowledge || action == predict.MarkDone {
		metav1.SetMetaDataAnnotation(&patch.Metadata, v1alpha1.AnnotationAcknowledge, enginestate.AcknowledgementFor(live, action == predict.MarkDone))
		return json.Marshal(patch)
	}
	patch.Spec.EngineState = predict.StateFor(live, action)
	if state := patch.Spec.EngineState; !enginestate.Stops(state) && state != live.Spec.EngineState {
		if err := c.NameCaller(ctx, &patch.Metadata, live); err != nil {
			return nil, err
		}
	}
	return json.Marshal(patch)
}

type enginePatch struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		EngineState v1alpha1.EngineState `json:"engineState"`
	} `json:"spec,omitzero"`
}

// AsShown passes the versions of an engine for which an answer to the action's words still stands.
func AsShown(basis string, action predict.Action) EngineCheck {
	return func(live *v1alpha1.RunEngine) error {
		if predict.Basis(live, action) != basis {
			return fmt.Errorf("nothing was done, because engine %s has changed, or gone on to another run, meanwhile. Look at it again: %s", live.Name, describe.CommandFor("status", live))
		}
		return nil
	}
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
		return c.explainNotFound(asWritten(err), engine.Name)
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

// StateIsFromFile reports whether the engine has its engineState from an earlier file, and not from a verb or a patch.
func StateIsFromFile(engine *v1alpha1.RunEngine) bool {
	return slices.ContainsFunc(engine.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		applied := entry.Manager == FieldManager && entry.Operation == metav1.ManagedFieldsOperationApply || enginestate.SyncTool(entry.Manager) == enginestate.Kubectl
		return applied && enginestate.OwnsField(entry, "engineState")
	})
}

// GetAgain reads this very engine.
func (c *Client) GetAgain(ctx context.Context, engine *v1alpha1.RunEngine) (*v1alpha1.RunEngine, error) {
	live, err := c.GetEngine(ctx, engine.Name)
	if err == nil && live.UID != engine.UID {
		return nil, fmt.Errorf("engine %s %w", engine.Name, ErrReplaced)
	}
	return live, err
}

// StopRun stops or kills one run, and never an earlier or a later one. It returns ErrRunQueued
// if the run waits behind another.
func (c *Client) StopRun(ctx context.Context, engine *v1alpha1.RunEngine, run follow.FollowedRun, action predict.Action) error {
	errNothingToStop := errors.New("there is nothing to stop")
	check := func(live *v1alpha1.RunEngine) error {
		switch number := run.NumberIn(live); {
		case run.OverIn(live):
			return errNothingToStop
		case enginestate.RunQueued(live, number):
			return ErrRunQueued
		case action == predict.Stop && enginestate.RestartPending(live) && number > 0 && number < enginestate.RunNumberAfterRestart(live):
			// Someone's restart is ending the run already, and a stop would take away the next.
			return errNothingToStop
		}
		return nil
	}
	return follow.Reconnect(ctx, func() error {
		live, err := c.GetAgain(ctx, engine)
		if err == nil {
			_, err = c.Take(ctx, live, action, check)
		}
		if errors.Is(err, errNothingToStop) || errors.Is(err, ErrNoEngine) || errors.Is(err, ErrReplaced) {
			return nil
		}
		return err
	}, retry.RetryIf(func(err error) bool { return !errors.Is(err, ErrRunQueued) && follow.IsTransient(err) }))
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

// WarnOfFailedJob is for an engine whose Job has failed though its run has not, or that has kept a Job of its name from starting.
func (c *Client) WarnOfFailedJob(ctx context.Context, engine *v1alpha1.RunEngine) {
	var standIn *v1alpha1.RunEngine
	if owner := metav1.GetControllerOfNoCopy(engine); owner == nil || owner.Kind != "Job" {
		if job, err := c.Batch.Jobs(c.Namespace).Get(ctx, engine.Name, metav1.GetOptions{}); err == nil {
			standIn = c.standInOf(ctx, job.Name, job.UID)
		}
	} else if engine.Status.Phase.Final() {
		standIn = c.standInOf(ctx, owner.Name, owner.UID)
	}
	if standIn != nil {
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
