package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/runengine/runengine/api/v1alpha1"
)

// lockConflictBackoff outlasts a crowd of arrivals, each of which writes the lock.
var lockConflictBackoff = wait.Backoff{Steps: 30, Duration: 10 * time.Millisecond, Factor: 1.15, Jitter: 1}

type unlockOptions struct {
	holder string
	force  bool
}

func (p *plugin) unlockCommand() *cobra.Command {
	var o unlockOptions
	cmd := &cobra.Command{
		Use:   "unlock NAME",
		Short: "Free a lock that a run has kept after an unclean end",
		Long: `Take a holder off a lock, so that the next waiter starts. First deal with what its run left.

It refuses a holder whose run is still going on, or whose engine you cannot read, unless you
give --force. That does not end the run. --holder can also name a waiter whose engine is gone.`,
		Example: `  kubectl runengine unlock orders-db
  kubectl runengine unlock cluster.chaos -n runengine-system --holder shop/kill-cart`,
		ValidArgsFunction: completion(func(ctx context.Context, args []string) []string {
			if len(args) > 0 {
				return nil
			}
			return p.listNames(ctx, v1alpha1.GroupVersion.WithResource("runlocks"), "")
		}),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) != 1:
				return fmt.Errorf("name one lock: %s NAME", cmd.CommandPath())
			case o.holder == "" && cmd.Flags().Changed("holder"):
				// It is most likely a shell variable that was not set.
				return errors.New("--holder is empty: name an engine, or leave it out to free the only holder")
			}
			c, err := p.connect("")
			if err != nil {
				return err
			}
			return p.unlock(cmd.Context(), c, nameWithoutKind(args[0], "runlock", "runlocks"), o)
		},
	}
	cmd.Flags().StringVar(&o.holder, "holder", "", "The engine to take off, as NAME, NAMESPACE/NAME or its UID; needed if there are several")
	cmd.Flags().BoolVar(&o.force, "force", false, "Free the lock even if the holder's run may still be going on")
	completeFlag(cmd, "holder", completion(p.listHolders))
	return cmd
}

func (p *plugin) listHolders(ctx context.Context, args []string) (names []string) {
	c, err := p.connect("")
	if err != nil || len(args) == 0 {
		return nil
	}
	if lock, err := c.locks.Get(ctx, args[0], metav1.GetOptions{}); err == nil {
		for _, holder := range lock.Holders {
			names = append(names, holder.Engine)
		}
	}
	return names
}

func (p *plugin) unlock(ctx context.Context, c *cluster, name string, o unlockOptions) error {
	lock, err := c.locks.Get(ctx, name, metav1.GetOptions{})
	switch {
	case unknownResource(err):
		return errNoLockCRD
	case apierrors.IsNotFound(err):
		return fmt.Errorf("there is no lock %s in namespace %s; 'kubectl runengine locks -A' lists them all, cluster locks as cluster.NAME", name, c.namespace)
	case err != nil:
		return err
	}
	chosen, err := chooseClaim(lock, o.holder)
	if err != nil {
		return err
	}
	// The choice is made once, so that a conflict never frees whoever came next.
	return retry.RetryOnConflict(lockConflictBackoff, func() error {
		warning, err := c.mayRemove(ctx, chosen, o.force)
		if err != nil {
			return err
		}
		rest, err := c.removeClaim(ctx, name, chosen)
		switch {
		case err != nil:
			return err
		case rest == nil:
			return fmt.Errorf("lock %s has changed: %s is no longer where it was. Nothing was freed; see 'kubectl runengine locks -n %s'", name, chosen, c.namespace)
		}
		p.console.Note(describeRemoval(rest, chosen))
		if warning != "" {
			p.console.Warn(warning)
		}
		return nil
	})
}

// chooseClaim prefers a holder, since a hook that was created again waits under the name of the one that holds.
func chooseClaim(lock *v1alpha1.RunLock, wanted string) (claim, error) {
	all := claimsOf(lock)
	holders, waiters := all[:len(lock.Holders)], all[len(lock.Holders):]
	named := func(claims []claim) []claim {
		return slices.DeleteFunc(slices.Clone(claims), func(c claim) bool {
			return !slices.Contains([]string{c.Engine, c.engineKey(), string(c.EngineUID)}, wanted)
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
		return claim{}, fmt.Errorf("lock %s has several claims that you could mean. Choose one with --holder: %s", lock.Name, strings.Join(distinctNames(matches), ", "))
	case wanted == "":
		return claim{}, fmt.Errorf("lock %s has no holder. To remove a waiter whose engine is gone, name it with --holder", lock.Name)
	}
	return claim{}, fmt.Errorf("engine %s neither holds lock %s nor waits for it; see 'kubectl runengine locks -n %s'", wanted, lock.Name, lock.Namespace)
}

// distinctNames falls back on the UID for engines that have had the same name.
func distinctNames(claims []claim) []string {
	var names []string
	for _, c := range claims {
		name := c.engineKey()
		if slices.ContainsFunc(claims, func(other claim) bool { return other.engineKey() == name && other.EngineUID != c.EngineUID }) {
			name = fmt.Sprintf("%s (%s, since %s)", c.EngineUID, name, c.Since.UTC().Format(time.RFC3339))
		}
		names = append(names, name)
	}
	return names
}

// mayRemove returns why the claim must stay, or else what its removal leaves to the user, if anything.
func (c *cluster) mayRemove(ctx context.Context, chosen claim, force bool) (warning string, _ error) {
	claimant := c.readClaimant(ctx, chosen)
	switch {
	case claimant.state == claimWaiting:
		return "", fmt.Errorf("%s only waits for the lock, and would ask again. To end it: %s", chosen, chosen.command("stop"))
	case claimant.state == claimRunning && !force:
		return "", fmt.Errorf("%s is still going on. End it with '%s', which frees the lock, or give --force to let the next run start beside it", chosen, chosen.command("stop"))
	case claimant.state == claimRunning:
		return "The run goes on, and the next holder may overlap with it.", nil
	case claimant.state == claimUnknown && !force:
		return "", fmt.Errorf("there is no telling whether %s is still going on. %s Give --force if you know that it is not", chosen, claimant.message)
	case claimant.state == claimUnclean:
		return "Its cleanup was unfinished. " + claimant.message, nil
	case claimant.state != claimGone || !chosen.holds():
		return "", nil
	}
	// An engine that was removed by force can be outlived by its pods.
	switch pod, err := c.findLivePod(ctx, chosen); {
	case err != nil:
		return "Its engine is gone, and its pods cannot be checked: " + explain(err) + ".", nil
	case pod != "" && !force:
		return "", fmt.Errorf("the engine is gone, but pod %s of %s has not ended. Wait for that, or give --force to let the next run start beside it", pod, chosen)
	case pod != "":
		return "Its pod " + pod + " has not ended, and the next holder may overlap with it.", nil
	}
	return "Its engine is gone, and its cleanup was never confirmed.", nil
}

func (c *cluster) findLivePod(ctx context.Context, of claim) (name string, _ error) {
	selector, err := labels.ValidatedSelectorFromSet(labels.Set{v1alpha1.LabelEngineUID: string(of.EngineUID)})
	if err != nil {
		return "", err
	}
	pods, err := c.in(of.Namespace).pods.List(ctx, metav1.ListOptions{LabelSelector: selector.String()})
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
func (c *cluster) removeClaim(ctx context.Context, name string, chosen claim) (*v1alpha1.RunLock, error) {
	lock, err := c.locks.Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	claims := &lock.Waiters
	if chosen.holds() {
		claims = &lock.Holders
	}
	i := slices.IndexFunc(*claims, func(c v1alpha1.LockClaim) bool { return c.EngineUID == chosen.EngineUID && c.Run == chosen.Run })
	if i < 0 {
		return nil, nil
	}
	*claims = slices.Delete(*claims, i, i+1)
	if lock, err = c.locks.Update(ctx, lock, metav1.UpdateOptions{FieldManager: fieldManager}); err != nil {
		return nil, err
	}
	if len(lock.Holders)+len(lock.Waiters) == 0 {
		// No run is left for which the manager would delete it. An empty lock that stays does no harm.
		_ = c.locks.Delete(ctx, name, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &lock.UID, ResourceVersion: &lock.ResourceVersion}})
	}
	return lock, nil
}

func describeRemoval(rest *v1alpha1.RunLock, removed claim) string {
	done := fmt.Sprintf("Freed lock %s, which %s held.", rest.Name, removed)
	if !removed.holds() {
		done = fmt.Sprintf("Removed %s from the waiters of lock %s.", removed, rest.Name)
	}
	if len(rest.Holders) > 0 {
		done += fmt.Sprintf(" It still has %s.", count(len(rest.Holders), "holder"))
	}
	if len(rest.Waiters) > 0 {
		done += fmt.Sprintf(" Next is %s.", claim{LockClaim: rest.Waiters[0]})
	}
	return done
}
