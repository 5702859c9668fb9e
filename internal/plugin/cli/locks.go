package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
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

func (p *plugin) listLocks(ctx context.Context, s *selection, output *output) error {
	c, err := p.connectTo(s)
	if err != nil {
		return err
	}
	locks, err := c.Locks.List(ctx, metav1.ListOptions{})
	switch {
	case describe.UnknownResource(err):
		return cluster.ErrNoLockCRD
	case err != nil:
		return err
	case output.requested():
		return output.printLocks(locks.Items)
	}
	rows := [][]string{{"NAMESPACE", "LOCK", "PLACE", "ENGINE", "RUN", "LIMIT", "SINCE", "STATE", "MESSAGE"}}
	for _, lock := range locks.Items {
		rows = append(rows, claimRows(&lock, c.ReadClaimants(ctx, cluster.ClaimsOf(&lock)), s.allNamespaces, time.Now())...)
	}
	if len(rows) == 1 {
		p.console.Note("No lock is held or waited for " + s.describe(c) + ".")
	}
	for _, row := range table(rows) {
		fmt.Fprintln(s.cmd.OutOrStdout(), row)
	}
	return nil
}

// claimRows takes a claimant for each of the lock's claims.
func claimRows(lock *v1alpha1.RunLock, claimants []cluster.Claimant, withNamespace bool, now time.Time) [][]string {
	var rows [][]string
	claims := cluster.ClaimsOf(lock)
	foreign := slices.ContainsFunc(claims, func(c cluster.Claim) bool { return c.Namespace != lock.Namespace })
	for i, c := range claims {
		namespace, place, engine := "", "holder", c.Engine
		if withNamespace {
			namespace = lock.Namespace
		}
		if !c.Holds() {
			place = fmt.Sprint(c.Place)
		}
		if foreign {
			engine = c.EngineKey()
		}
		rows = append(rows, []string{
			namespace, lock.Name, place, engine, fmt.Sprint(c.Run), fmt.Sprint(c.Limit), describe.Elapsed(&c.Since, nil, now), string(claimants[i].State), claimants[i].Message,
		})
	}
	return rows
}
