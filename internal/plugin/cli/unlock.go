package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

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
			name := nameWithoutKind(args[0], "runlock", "runlocks")
			chosen, err := c.FindClaim(cmd.Context(), name, o.holder)
			if err != nil {
				return err
			}
			return c.Unlock(cmd.Context(), name, chosen, o.force)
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
	if lock, err := c.Locks.Get(ctx, args[0], metav1.GetOptions{}); err == nil {
		for _, holder := range lock.Holders {
			names = append(names, holder.Engine)
		}
	}
	return names
}
