package verbs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/printer"
)

type freezeOptions struct {
	*selection
	reason string
	length model.Duration
	except []string
	dryRun bool
	output *printer.Objects
}

func (p *plugin) freezeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "freeze --reason TEXT",
		Short: "Hold every run that has not started",
		Long: `Hold every run that has not started, however it is asked for, until thaw or until --for has passed.
It ends no run. Running the same command again moves the freeze's end.`,
		Example: `  kubectl runengine freeze --reason INC-7 --for 6h
  kubectl runengine freeze --reason INC-7 -A -l tier=prod --except failover`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	o := &freezeOptions{selection: addSelectionFlags(cmd), output: addEngineOutputFlags(cmd, "the RunFreeze")}
	cmd.Flags().StringVar(&o.reason, "reason", "", "Why runs are held; each of them shows it")
	cmd.Flags().Var(&o.length, "for", "End the freeze after this long, such as 90m or 2d; by default it lasts until thaw")
	cmd.Flags().StringSliceVar(&o.except, "except", nil, "An engine, a Job or a series that may still run, as NAME or NAMESPACE/NAME; can be repeated")
	cmd.Flags().BoolVar(&o.dryRun, "dry-run", false, "Store nothing, and only have the freeze validated")
	completeFlag(cmd, "except", p.complete(namesOf("runengines")))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return p.freeze(cmd.Context(), o) }
	return cmd
}

func (p *plugin) freeze(ctx context.Context, o *freezeOptions) error {
	switch {
	case strings.TrimSpace(o.reason) == "":
		return errors.New("give a --reason, such as the incident's number: whoever waits for a run sees it")
	case o.length <= 0 && o.cmd.Flags().Changed("for"):
		return errors.New("--for takes a time above 0")
	}
	c, err := p.connectTo(o.selection)
	if err != nil {
		return err
	}
	spec := v1alpha1.RunFreezeSpec{Reason: o.reason}
	for _, name := range o.except {
		spec.Except = append(spec.Except, engineName(name))
	}
	spec.Except = slices.Compact(slices.Sorted(slices.Values(spec.Except)))
	if o.length > 0 {
		spec.Until = new(metav1.NewTime(time.Now().Add(time.Duration(o.length))))
	}
	spec.Selector, err = freeze.SelectorOf(o.labels)
	if err != nil {
		return fmt.Errorf("--selector is not one for a freeze: %w", err)
	}
	namespaces, err := freezeNamespaces(ctx, c)
	if err != nil {
		return err
	}
	for _, namespace := range namespaces {
		if err := p.storeFreeze(ctx, c, cluster.NewFreeze(namespace, spec), o); err != nil {
			return err
		}
	}
	p.warnOfReach(ctx, c, &v1alpha1.RunFreeze{Spec: spec})
	return nil
}

// freezeNamespaces are where the freezes for the client's namespace are kept, or those for all.
func freezeNamespaces(ctx context.Context, c *cluster.Client) ([]string, error) {
	if c.Namespace == metav1.NamespaceAll {
		return c.ClusterNamespaces(ctx)
	}
	return []string{c.Namespace}, nil
}

func (p *plugin) storeFreeze(ctx context.Context, c *cluster.Client, wanted *v1alpha1.RunFreeze, o *freezeOptions) error {
	stored, err := c.StoreFreeze(ctx, wanted, applyOptions(o.dryRun).DryRun)
	if err != nil {
		return err
	}
	forAll := o.allNamespaces
	if !forAll {
		ofCluster, _ := c.ClusterNamespaces(ctx) // Few who freeze one namespace may look.
		forAll = slices.Contains(ofCluster, stored.Namespace)
	}
	if holder := freeze.InForce(stored, stored.CreationTimestamp.Time); holder != nil {
		p.console.Note(describe.Freeze{FreezeHolder: holder, Object: stored}.String() + text.OnlyIf(forAll, " It is for all namespaces.") + dryRunRemark(o.dryRun))
	}
	if !o.dryRun {
		c.In(stored.Namespace).RemoveEndedFreezes(ctx)
	}
	return o.output.Print(stored)
}

func (p *plugin) warnOfReach(ctx context.Context, c *cluster.Client, made *v1alpha1.RunFreeze) {
	reach := &describe.FreezeReach{Freeze: made}
	if _, err := follow.List(ctx, follow.Select(c.Engines, metav1.ListOptions{}), follow.ObjectsPerPage, reach.Add); err != nil {
		p.console.Warn(describe.Because("The freeze is in force, but the runs that had started before it are not known", err))
		return
	}
	for _, warning := range reach.Warnings() {
		p.console.Warn(warning)
	}
}
