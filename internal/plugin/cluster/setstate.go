package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/avast/retry-go/v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

const (
	// conflictTries outlasts the burst of status writes with which a run begins or ends.
	conflictTries = 50
	conflictDelay = 20 * time.Millisecond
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
	return c.patchEngine(ctx, engine, func(live *v1alpha1.RunEngine) ([]byte, error) {
		state, err := choose(live)
		return fmt.Appendf(nil, `{"metadata":{"resourceVersion":%q},"spec":{"engineState":%q}}`, live.ResourceVersion, state), err
	})
}

// patchEngine takes merge patches that name their resourceVersion. It never writes to a namesake.
// Only a conflict is retried: a restart whose answer was lost may have been served.
func (c *Client) patchEngine(ctx context.Context, engine *v1alpha1.RunEngine, patchFor func(*v1alpha1.RunEngine) ([]byte, error)) (*v1alpha1.RunEngine, error) {
	live := engine
	return retry.DoWithData(func() (_ *v1alpha1.RunEngine, err error) {
		if live == nil {
			if live, err = c.GetAgain(ctx, engine); err != nil {
				return nil, err
			}
		}
		patch, err := patchFor(live)
		if err != nil {
			return nil, err
		}
		live = nil
		written, err := c.Engines.Patch(ctx, engine.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: FieldManager})
		return written, c.explainNotFound(err, engine.Name)
	}, retry.Context(ctx), retry.RetryIf(apierrors.IsConflict), retry.Attempts(conflictTries),
		retry.Delay(conflictDelay), retry.DelayType(retry.FixedDelay), retry.LastErrorOnly(true))
}

// GetAgain reads this very engine.
func (c *Client) GetAgain(ctx context.Context, engine *v1alpha1.RunEngine) (*v1alpha1.RunEngine, error) {
	live, err := c.GetEngine(ctx, engine.Name)
	if err == nil && live.UID != engine.UID {
		return nil, fmt.Errorf("engine %s %w", engine.Name, ErrReplaced)
	}
	return live, err
}

// StopEngine sets stop or kill.
func (c *Client) StopEngine(ctx context.Context, engine *v1alpha1.RunEngine, state v1alpha1.EngineState) (*v1alpha1.RunEngine, error) {
	return c.SetEngineState(ctx, engine, func(live *v1alpha1.RunEngine) (v1alpha1.EngineState, error) {
		return StateToWrite(live, state)
	})
}

// StateToWrite is what a wish comes to for this version of the engine. It leaves alone one that is being deleted,
// whose kill may be what lets it go.
func StateToWrite(engine *v1alpha1.RunEngine, wish v1alpha1.EngineState) (v1alpha1.EngineState, error) {
	switch {
	case enginestate.Stops(wish):
		return UnlessKilled(engine, wish), nil
	case engine.DeletionTimestamp != nil:
		return "", describe.BeingDeleted(engine)
	}
	return wish, nil
}

// UnlessKilled keeps a kill, since a stop would put a stuck cleanup back to waiting.
func UnlessKilled(engine *v1alpha1.RunEngine, state v1alpha1.EngineState) v1alpha1.EngineState {
	if engine.Spec.EngineState == v1alpha1.EngineStateKill {
		return v1alpha1.EngineStateKill
	}
	return state
}

// RestartEngine sets restart.
func (c *Client) RestartEngine(ctx context.Context, engine *v1alpha1.RunEngine) (*v1alpha1.RunEngine, error) {
	return c.SetEngineState(ctx, engine, func(live *v1alpha1.RunEngine) (v1alpha1.EngineState, error) {
		return StateToWrite(live, v1alpha1.EngineStateRestart)
	})
}

// StopRun stops or kills one run, and never an earlier or a later one. It returns errRunQueued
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
		return UnlessKilled(live, state), nil
	}
	isMoot := func(err error) bool {
		return errors.Is(err, errNothingToStop) || errors.Is(err, ErrNoEngine) || errors.Is(err, ErrReplaced)
	}
	return follow.Reconnect(ctx, func() error {
		live, err := c.GetAgain(ctx, engine)
		if err == nil {
			_, err = c.SetEngineState(ctx, live, choose)
		}
		if isMoot(err) {
			return nil
		}
		return err
	}, retry.RetryIf(func(err error) bool { return !errors.Is(err, ErrRunQueued) && follow.IsTransient(err) }))
}
