package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// answerPoll stands in for a watch, which would take a right that acknowledging does not need.
const answerPoll = 200 * time.Millisecond

// AwaitAcknowledgement waits for the manager, for ever if patience is 0, and says what has followed.
func (c *Client) AwaitAcknowledgement(ctx context.Context, shown *v1alpha1.RunEngine, patience time.Duration) (string, error) {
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
