package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// ErrNoLock is wrapped where a lock is not found.
var ErrNoLock = errors.New("there is no lock")

// GetLock tells a missing lock from a missing CRD.
func (c *Client) GetLock(ctx context.Context, name string) (*v1alpha1.RunLock, error) {
	lock, err := c.Locks.Get(ctx, name, metav1.GetOptions{})
	switch {
	case describe.UnknownResource(err):
		return nil, ErrNoLockCRD
	case apierrors.IsNotFound(err):
		return nil, fmt.Errorf("%w %s in namespace %s; 'kubectl runengine locks -A' lists them all, cluster locks as cluster.NAME", ErrNoLock, name, c.Namespace)
	}
	return lock, err
}

// Unlock takes a claim that was chosen once, so that a conflict never frees whoever came next.
func (c *Client) Unlock(ctx context.Context, name string, chosen describe.Claim, force bool) error {
	return onConflict(ctx, func() error {
		warning, err := c.MayRemove(ctx, chosen, force)
		if err != nil {
			return err
		}
		rest, err := c.removeClaim(ctx, name, chosen)
		switch {
		case err != nil:
			return err
		case rest == nil:
			return fmt.Errorf("lock %s has changed: %s is no longer where it was. Nothing was freed; see 'kubectl runengine locks -n %s'", name, chosen, c.Namespace)
		}
		c.listener.Note(describeRemoval(rest, chosen))
		if warning != "" {
			c.listener.Warn(warning)
		}
		c.FinishUnlock(ctx, rest, chosen)
		return nil
	})
}

// FinishUnlock has the holder's manager read the lock, whose watch wakes only waiters. That manager also deletes an
// empty lock: were that gone while a status says Held, the claim would be restored.
func (c *Client) FinishUnlock(ctx context.Context, rest *v1alpha1.RunLock, removed describe.Claim) {
	if c.ReadClaimant(ctx, removed).State == describe.ClaimGone || !removed.Holds() {
		if len(rest.Holders)+len(rest.Waiters) == 0 {
			// An empty lock that stays does no harm.
			_ = c.Locks.Delete(ctx, rest.Name, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &rest.UID, ResourceVersion: &rest.ResourceVersion}})
		}
		return
	}
	patch := fmt.Appendf(nil, `{"metadata":{"uid":%q,"annotations":{%q:"%d"}}}`, removed.EngineUID, v1alpha1.AnnotationUnlocked, removed.Run)
	if _, err := c.In(removed.Namespace).Engines.Patch(ctx, removed.Engine, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: FieldManager}); err != nil {
		c.listener.Note(fmt.Sprintf("The status of engine %s may say Held until the lock is next taken: %s.", removed.EngineKey(), describe.Error(err)))
	}
}

// ChooseClaim takes the holder as NAME, NAMESPACE/NAME or UID, or as nothing for the only one. It prefers
// a holder, since a hook that was created again waits under the name of the one that holds.
func ChooseClaim(lock *v1alpha1.RunLock, wanted string) (describe.Claim, error) {
	all := describe.ClaimsOf(lock)
	holders, waiters := all[:len(lock.Holders)], all[len(lock.Holders):]
	named := func(claims []describe.Claim) []describe.Claim {
		return slices.DeleteFunc(slices.Clone(claims), func(c describe.Claim) bool {
			return !slices.Contains([]string{c.Engine, c.EngineKey(), string(c.EngineUID)}, wanted)
		})
	}
	matches := holders
	if wanted != "" {
		matches = named(holders)
		if len(matches) == 0 {
			matches = named(waiters)
		}
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return describe.Claim{}, fmt.Errorf("lock %s has several claims that you could mean. Choose one with --holder: %s", lock.Name, strings.Join(distinctNames(matches), ", "))
	case wanted == "":
		return describe.Claim{}, fmt.Errorf("lock %s has no holder. To remove a waiter whose engine is gone, name it with --holder", lock.Name)
	}
	return describe.Claim{}, fmt.Errorf("engine %s neither holds lock %s nor waits for it; see 'kubectl runengine locks -n %s'", wanted, lock.Name, lock.Namespace)
}

// distinctNames falls back on the UID for engines that have had the same name.
func distinctNames(claims []describe.Claim) []string {
	var names []string
	for _, c := range claims {
		name := c.EngineKey()
		if slices.ContainsFunc(claims, func(other describe.Claim) bool { return other.EngineKey() == name && other.EngineUID != c.EngineUID }) {
			name = fmt.Sprintf("%s (%s, since %s)", c.EngineUID, name, text.Time(c.Since.Time))
		}
		names = append(names, name)
	}
	return names
}

// MayRemove returns why the claim must stay, or else what its removal leaves to the user, if anything.
func (c *Client) MayRemove(ctx context.Context, chosen describe.Claim, force bool) (warning string, _ error) {
	claimant := c.ReadClaimant(ctx, chosen)
	switch {
	case claimant.State == describe.ClaimWaiting:
		return "", fmt.Errorf("%s only waits for the lock, and would ask again. To end it: %s", chosen, chosen.Command("stop"))
	case claimant.State == describe.ClaimRunning && !force:
		return "", fmt.Errorf("%s is still going on. End it with '%s', which frees the lock, or give --force to let the next run start beside it", chosen, chosen.Command("stop"))
	case claimant.State == describe.ClaimRunning:
		return "The run goes on, and the next holder may overlap with it.", nil
	case claimant.State == describe.ClaimUnknown && !force:
		return "", fmt.Errorf("there is no telling whether %s is still going on. %s Give --force if you know that it is not", chosen, claimant.Message)
	case claimant.State == describe.ClaimUnclean:
		return "Its cleanup was unfinished. " + claimant.Message, nil
	case claimant.State != describe.ClaimGone || !chosen.Holds():
		return "", nil
	}
	// An engine that was removed by force can be outlived by its pods.
	switch pod, err := c.findLivePod(ctx, chosen); {
	case err != nil:
		return "Its engine is gone, and its pods cannot be checked: " + describe.Error(err) + ".", nil
	case pod != "" && !force:
		return "", fmt.Errorf("the engine is gone, but pod %s of %s has not ended. Wait for that, or give --force to let the next run start beside it", pod, chosen)
	case pod != "":
		return "Its pod " + pod + " has not ended, and the next holder may overlap with it.", nil
	}
	return "Its engine is gone, and its cleanup was never confirmed.", nil
}

func (c *Client) findLivePod(ctx context.Context, of describe.Claim) (name string, _ error) {
	selector, err := labels.ValidatedSelectorFromSet(labels.Set{v1alpha1.LabelEngineUID: string(of.EngineUID)})
	if err != nil {
		return "", err
	}
	pods, err := c.In(of.Namespace).Pods.List(ctx, metav1.ListOptions{LabelSelector: selector.String()})
	if err != nil {
		return "", err
	}
	for _, pod := range pods.Items {
		if !podstatus.Finished(&pod) {
			return pod.Name, nil
		}
	}
	return "", nil
}

// removeClaim returns the rest of the lock, or nil if that has no such claim any more.
func (c *Client) removeClaim(ctx context.Context, name string, chosen describe.Claim) (*v1alpha1.RunLock, error) {
	lock, err := c.Locks.Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	claims := &lock.Waiters
	if chosen.Holds() {
		claims = &lock.Holders
	}
	i := slices.IndexFunc(*claims, func(c v1alpha1.LockClaim) bool { return c.EngineUID == chosen.EngineUID && c.Run == chosen.Run })
	if i < 0 {
		return nil, nil
	}
	*claims = slices.Delete(*claims, i, i+1)
	rest, err := c.Locks.Update(ctx, lock, metav1.UpdateOptions{FieldManager: FieldManager})
	return rest, asWritten(err)
}

func describeRemoval(rest *v1alpha1.RunLock, removed describe.Claim) string {
	done := fmt.Sprintf("Freed lock %s, which %s held.", rest.Name, removed)
	if !removed.Holds() {
		done = fmt.Sprintf("Removed %s from the waiters of lock %s.", removed, rest.Name)
	}
	if len(rest.Holders) > 0 {
		done += fmt.Sprintf(" It still has %s.", describe.Count(len(rest.Holders), "holder"))
	}
	if len(rest.Waiters) > 0 {
		done += fmt.Sprintf(" Next is %s.", describe.Claim{LockClaim: rest.Waiters[0]})
	}
	return done
}

// parallelEngineReads is how many engines of a lock are read at once.
const parallelEngineReads = 8

// ErrNoLockCRD keeps a missing CRD for locks from passing for a missing RunEngine.
var ErrNoLockCRD = errors.New("this cluster has no CRD runlocks.runengine.dev. Check --context, or install or upgrade RunEngine")

// ReadClaimant says what has become of a claim's run, or why that cannot be known.
func (c *Client) ReadClaimant(ctx context.Context, of describe.Claim) describe.Claimant {
	engine, err := c.In(of.Namespace).Engines.Get(ctx, of.Engine, metav1.GetOptions{})
	return ClaimantOf(of, engine, err)
}

// ClaimantOf takes the result of reading the claim's engine.
func ClaimantOf(of describe.Claim, engine *v1alpha1.RunEngine, err error) describe.Claimant {
	switch {
	case apierrors.IsNotFound(err), errors.Is(err, ErrNoEngine):
		return describe.Claimant{State: describe.ClaimGone, Message: "The engine was deleted."}
	case apierrors.IsForbidden(err):
		return describe.Claimant{State: describe.ClaimUnknown, Message: "You may not read the engine."}
	case err != nil:
		return describe.Claimant{State: describe.ClaimUnknown, Message: "The engine cannot be read: " + describe.Error(err) + "."}
	}
	switch status := &engine.Status; {
	case engine.UID != of.EngineUID:
		return describe.Claimant{State: describe.ClaimGone, Message: "The engine was deleted, and another has its name."}
	case !of.Holds() && !enginestate.RunEnded(status, of.Run):
		return describe.Claimant{State: describe.ClaimWaiting}
	// A restart passes the claim on, so a later run counts too.
	case !status.Phase.Final() || status.Run < of.Run:
		return describe.Claimant{State: describe.ClaimRunning, Message: status.Message}
	case enginestate.RestartPending(engine):
		return describe.Claimant{State: describe.ClaimRunning, Message: "A restart is about to take the lock over."}
	case enginestate.Unclean(status):
		return describe.Claimant{State: describe.ClaimUnclean, Message: enginestate.PresentRun(status).LeftBehind}
	}
	return describe.Claimant{State: describe.ClaimEnded, Message: "The manager has yet to take the claim back."}
}

// ReadClaimants has one for each claim, in the same order.
func (c *Client) ReadClaimants(ctx context.Context, claims []describe.Claim) []describe.Claimant {
	claimants := make([]describe.Claimant, len(claims))
	workqueue.ParallelizeUntil(context.WithoutCancel(ctx), parallelEngineReads, len(claims), func(i int) { claimants[i] = c.ReadClaimant(ctx, claims[i]) })
	return claimants
}

// WasUnlocked reports whether the lock that an ended run's status says it keeps has been freed.
// It is false if the lock cannot be read.
func (c *Client) WasUnlocked(ctx context.Context, engine *v1alpha1.RunEngine) bool {
	if !describe.KeepsLock(&engine.Status) {
		return false
	}
	lock, err := c.In(engine.Status.Lock.Namespace).Locks.Get(ctx, engine.Status.Lock.Name, metav1.GetOptions{})
	if err != nil {
		return apierrors.IsNotFound(err)
	}
	return !slices.ContainsFunc(lock.Holders, func(holder v1alpha1.LockClaim) bool { return holder.EngineUID == engine.UID })
}
