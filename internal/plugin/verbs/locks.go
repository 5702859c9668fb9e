package verbs

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/predict"
	"github.com/runengine/runengine/internal/plugin/printer"
)

func (p *plugin) locksCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "locks",
		Short: "List who holds each lock, and who waits for it",
		Long: `List the holders of each lock, with what has become of their runs, and then its waiters
in the order in which they will be served.

A lock with scope Cluster is named cluster.NAME, and is in the manager's namespace for
those locks. -A finds it.`,
		Example:           "  kubectl runengine locks -A",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	s, output := &selection{cmd: cmd}, addEngineOutputFlags(cmd, "the RunLocks")
	cmd.Flags().BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "List the locks of every namespace")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return p.listLocks(cmd.Context(), s, output) }
	return cmd
}

func (p *plugin) listLocks(ctx context.Context, s *selection, output *printer.Objects) error {
	c, err := p.connectTo(s)
	if err != nil {
		return err
	}
	var locks []*v1alpha1.RunLock
	_, err = follow.List(ctx, follow.Select(c.Locks, metav1.ListOptions{}), follow.ObjectsPerPage, func(lock *v1alpha1.RunLock) { locks = append(locks, lock) })
	switch {
	case describe.UnknownResource(err):
		return cluster.ErrNoLockCRD
	case err != nil:
		return err
	case output.Wanted():
		return printer.PrintList(output, locks)
	}
	claimants := make([][]describe.Claimant, len(locks))
	for i, lock := range locks {
		claimants[i] = c.ReadClaimants(ctx, describe.ClaimsOf(lock))
	}
	if len(slices.Concat(claimants...)) == 0 {
		p.console.Note("No lock is held or waited for " + s.describe(c) + ".")
	}
	return p.console.PrintLocks(locks, claimants, s.allNamespaces, time.Now())
}

func (p *plugin) unlockCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "unlock NAME",
		Short: "Free a lock that a run has kept after an unclean end",
		Long: `Take a holder off a lock, so that the next waiter starts. First deal with what its run left.

It refuses a holder whose run is still going on, or whose engine you cannot read, unless you
give --force. That does not end the run. --holder can also name a waiter whose engine is gone.`,
		Example: `  kubectl runengine unlock orders-db
  kubectl runengine unlock cluster.chaos -n runengine-system --holder shop/kill-cart`,
	}
	holder := cmd.Flags().String("holder", "", "The engine to take off, as NAME, NAMESPACE/NAME or its UID; needed if there are several")
	force := cmd.Flags().Bool("force", false, "Free the lock even if the holder's run may still be going on")
	dryRun := addDryRunFlag(cmd)
	completeFlag(cmd, "holder", p.complete(listHolders))
	return p.withName(cmd, "name one lock: %s NAME", namesOf("runlocks"), func(ctx context.Context, c *cluster.Client, name string) error {
		if *holder == "" && cmd.Flags().Changed("holder") {
			// It is most likely a shell variable that was not set.
			return errors.New("--holder is empty: name an engine, or leave it out to free the only holder")
		}
		name = cluster.NameOf(name, "runlock", "runlocks")
		lock, err := c.GetLock(ctx, name)
		if err != nil {
			return err
		}
		chosen, err := cluster.ChooseClaim(lock, *holder)
		if err != nil {
			return err
		}
		warning, err := c.MayRemove(ctx, chosen, *force)
		if err != nil {
			return err
		}
		p.say(predict.OfUnlock(lock, chosen))
		if *dryRun {
			p.console.Note(text.Paragraph(warning, nothingChanged))
			return nil
		}
		return c.Unlock(ctx, name, chosen, *force)
	})
}

func listHolders(ctx context.Context, c *cluster.Client, args []string) (names []string) {
	if len(args) == 0 {
		return nil
	}
	if lock, err := c.Locks.Get(ctx, args[0], metav1.GetOptions{}); err == nil {
		for _, holder := range lock.Holders {
			names = append(names, holder.Engine)
		}
	}
	return names
}
