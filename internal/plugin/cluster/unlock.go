package cluster

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// lockConflictBackoff outlasts a crowd of arrivals, each of which writes the lock.
var lockConflictBackoff = wait.Backoff{Steps: 30, Duration: 10 * time.Millisecond, Factor: 1.15, Jitter: 1}

// FindClaim takes the holder as NAME, NAMESPACE/NAME or UID, or as nothing for the only one.
func (c *Client) FindClaim(ctx context.Context, name, holder string) (Claim, error) {
	lock, err := c.Locks.Get(ctx, name, metav1.GetOptions{})
	switch {
	case describe.UnknownResource(err):
		return Claim{}, ErrNoLockCRD
	case apierrors.IsNotFound(err):
		return Claim{}, fmt.Errorf("there is no lock %s in namespace %s; 'kubectl runengine locks -A' lists them all, cluster locks as cluster.NAME", name, c.Namespace)
	case err != nil:
		return Claim{}, err
	}
	return chooseClaim(lock, holder)
}

// Unlock takes a claim that was chosen once, so that a conflict never frees whoever came next.
func (c *Client) Unlock(ctx context.Context, name string, chosen Claim, force bool) error {
	return retry.RetryOnConflict(lockConflictBackoff, func() error {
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
		c.finishUnlock(ctx, rest, chosen)
		return nil
	})
}

// finishUnlock has the holder's manager read the lock, which it does not watch. That manager also deletes an
// empty lock: were that gone while a status says Held, the claim would be restored.
func (c *Client) finishUnlock(ctx context.Context, rest *v1alpha1.RunLock, removed Claim) {
	engines := c.In(removed.Namespace).Engines
	engine, err := engines.Get(ctx, removed.Engine, metav1.GetOptions{})
	if gone := ClaimantOf(removed, engine, err).State == ClaimGone; gone || !removed.Holds() {
		if len(rest.Holders)+len(rest.Waiters) == 0 {
			// An empty lock that stays does no harm.
			_ = c.Locks.Delete(ctx, rest.Name, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &rest.UID, ResourceVersion: &rest.ResourceVersion}})
		}
		return
	}
	patch := fmt.Appendf(nil, `{"metadata":{"uid":%q,"annotations":{%q:"%d"}}}`, removed.EngineUID, v1alpha1.AnnotationUnlocked, removed.Run)
	if _, err := engines.Patch(ctx, removed.Engine, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: FieldManager}); err != nil {
		c.listener.Note(fmt.Sprintf("The status of engine %s may say Held until the lock is next taken: %s.", removed.EngineKey(), describe.Error(err)))
	}
}

// chooseClaim prefers a holder, since a hook that was created again waits under the name of the one that holds.
func chooseClaim(lock *v1alpha1.RunLock, wanted string) (Claim, error) {
	all := ClaimsOf(lock)
	holders, waiters := all[:len(lock.Holders)], all[len(lock.Holders):]
	named := func(claims []Claim) []Claim {
		return slices.DeleteFunc(slices.Clone(claims), func(c Claim) bool {
			return !slices.Contains([]string{c.Engine, c.EngineKey(), string(c.EngineUID)}, wanted)
		})
	}
	matches := holders
	if wanted != "" {
		if matches = named(holders); len(matches) == 0 {
			matches = named(waiters)
		}
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return Claim{}, fmt.Errorf("lock %s has several claims that you could mean. Choose one with --holder: %s", lock.Name, strings.Join(distinctNames(matches), ", "))
	case wanted == "":
		return Claim{}, fmt.Errorf("lock %s has no holder. To remove a waiter whose engine is gone, name it with --holder", lock.Name)
	}
	return Claim{}, fmt.Errorf("engine %s neither holds lock %s nor waits for it; see 'kubectl runengine locks -n %s'", wanted, lock.Name, lock.Namespace)
}

// distinctNames falls back on the UID for engines that have had the same name.
func distinctNames(claims []Claim) []string {
	var names []string
	for _, c := range claims {
		name := c.EngineKey()
		if slices.ContainsFunc(claims, func(other Claim) bool { return other.EngineKey() == name && other.EngineUID != c.EngineUID }) {
			name = fmt.Sprintf("%s (%s, since %s)", c.EngineUID, name, c.Since.UTC().Format(time.RFC3339))
		}
		names = append(names, name)
	}
	return names
}

// MayRemove returns why the claim must stay, or else what its removal leaves to the user, if anything.
func (c *Client) MayRemove(ctx context.Context, chosen Claim, force bool) (warning string, _ error) {
	claimant := c.ReadClaimant(ctx, chosen)
	switch {
	case claimant.State == ClaimWaiting:
		return "", fmt.Errorf("%s only waits for the lock, and would ask again. To end it: %s", chosen, chosen.command("stop"))
	case claimant.State == ClaimRunning && !force:
		return "", fmt.Errorf("%s is still going on. End it with '%s', which frees the lock, or give --force to let the next run start beside it", chosen, chosen.command("stop"))
	case claimant.State == ClaimRunning:
		return "The run goes on, and the next holder may overlap with it.", nil
	case claimant.State == ClaimUnknown && !force:
		return "", fmt.Errorf("there is no telling whether %s is still going on. %s Give --force if you know that it is not", chosen, claimant.Message)
	case claimant.State == ClaimUnclean:
		return "Its cleanup was unfinished. " + claimant.Message, nil
	case claimant.State != ClaimGone || !chosen.Holds():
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

func (c *Client) findLivePod(ctx context.Context, of Claim) (name string, _ error) {
	selector, err := labels.ValidatedSelectorFromSet(labels.Set{v1alpha1.LabelEngineUID: string(of.EngineUID)})
	if err != nil {
		return "", err
	}
	pods, err := c.In(of.Namespace).Pods.List(ctx, metav1.ListOptions{LabelSelector: selector.String()})
	if err != nil {
		return "", err
	}
	for _, pod := range pods.Items {
		if pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed {
			return pod.Name, nil
		}
	}
	return "", nil
}

// removeClaim returns the rest of the lock, or nil if that has no such claim any more.
func (c *Client) removeClaim(ctx context.Context, name string, chosen Claim) (*v1alpha1.RunLock, error) {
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
	return c.Locks.Update(ctx, lock, metav1.UpdateOptions{FieldManager: FieldManager})
}

func describeRemoval(rest *v1alpha1.RunLock, removed Claim) string {
	done := fmt.Sprintf("Freed lock %s, which %s held.", rest.Name, removed)
	if !removed.Holds() {
		done = fmt.Sprintf("Removed %s from the waiters of lock %s.", removed, rest.Name)
	}
	if len(rest.Holders) > 0 {
		done += fmt.Sprintf(" It still has %s.", describe.Count(len(rest.Holders), "holder"))
	}
	if len(rest.Waiters) > 0 {
		done += fmt.Sprintf(" Next is %s.", Claim{LockClaim: rest.Waiters[0]})
	}
	return done
}
