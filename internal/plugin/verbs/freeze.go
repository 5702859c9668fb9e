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
	"github.com/runengine/runengine/internal/plugin/predict"
	"github.com/runengine/runengine/internal/plugin/printer"
)

type freezeOptions struct {
	*selection
	reason string
	length model.Duration
	until  string
	except []string
	dryRun bool
	output *printer.Objects
}

func (p *plugin) freezeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "freeze --reason TEXT",
		Short: "Hold every run that has not started",
		Long: `Hold every run that has not started, however it is asked for, until thaw, --for or --until ends it.
It ends no run. Running the same command again moves the freeze's end.`,
		Example: `  kubectl runengine freeze --reason INC-7 --for 6h
  kubectl runengine freeze --reason INC-7 -A -l tier=prod --except failover`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	o := &freezeOptions{selection: addSelectionFlags(cmd), output: addEngineOutputFlags(cmd, "the RunFreeze")}
	cmd.Flags().StringVar(&o.reason, "reason", "", "Why runs are held; each of them shows it")
	cmd.Flags().Var(&o.length, "for", "End the freeze after this long, such as 90m or 2d; by default it lasts until thaw")
	cmd.Flags().StringVar(&o.until, "until", "", "End the freeze at this time, such as 2027-01-15T08:00:00Z or 2027-01-15T09:00:00+01:00")
	cmd.Flags().StringSliceVar(&o.except, "except", nil, "An engine, a Job or a series that may still run, as NAME or NAMESPACE/NAME; can be repeated")
	cmd.Flags().BoolVar(&o.dryRun, "dry-run", false, "Store nothing, and only have the freeze validated")
	completeFlag(cmd, "except", p.complete(namesOf("runengines")))
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return p.freeze(cmd.Context(), o) }
	return cmd
}

// end is nil for a freeze that lasts until it is lifted.
func (o *freezeOptions) end(now time.Time) (*metav1.Time, error) {
	switch hasLength, hasTime := o.cmd.Flags().Changed("for"), o.cmd.Flags().Changed("until"); {
	case hasLength && hasTime:
		return nil, errors.New("give --for or --until, not both")
	case hasLength && o.length <= 0:
		return nil, errors.New("--for takes a time above 0")
	case hasLength:
		return new(metav1.NewTime(now.Add(time.Duration(o.length)))), nil
	case !hasTime:
		return nil, nil
	}
	switch until, err := time.Parse(time.RFC3339, o.until); {
	case err != nil:
		return nil, fmt.Errorf("--until takes a time with its zone, such as 2027-01-15T08:00:00Z, and not %q", o.until)
	case !until.After(now):
		return nil, fmt.Errorf("--until %s has passed, so the freeze would hold nothing", text.Time(until))
	default:
		return new(metav1.NewTime(until)), nil
	}
}

func (p *plugin) freeze(ctx context.Context, o *freezeOptions) error {
	if strings.TrimSpace(o.reason) == "" {
		return errors.New("give a --reason, such as the incident's number: whoever waits for a run sees it")
	}
	until, err := o.end(time.Now())
	if err != nil {
		return err
	}
	c, err := p.connectTo(o.selection)
	if err != nil {
		return err
	}
	spec := v1alpha1.RunFreezeSpec{Reason: o.reason, Until: until}
	for _, name := range o.except {
		spec.Except = append(spec.Except, engineName(name))
	}
	spec.Except = slices.Compact(slices.Sorted(slices.Values(spec.Except)))
	spec.Selector, err = freeze.SelectorOf(o.labels)
	if err != nil {
		return fmt.Errorf("--selector is not one for a freeze: %w", err)
	}
	namespaces, c, err := c.FreezePlaces(ctx)
	if err != nil {
		return err
	}
	for _, namespace := range namespaces {
		if err := p.storeFreeze(ctx, c, cluster.NewFreeze(namespace, spec), o); err != nil {
			return err
		}
	}
	p.say(predict.Words{Warnings: c.WarningsOfFreeze(ctx, spec)})
	if len(spec.Except) > 0 {
		p.warnOfOthers(ctx, c, cluster.NewFreeze("", spec).Name)
	}
	return nil
}

// warnOfOthers is for whoever repeats a freeze to add an exception.
func (p *plugin) warnOfOthers(ctx context.Context, c *cluster.Client, made string) {
	for _, other := range freezesInForce(ctx, c, nil) {
		if other.Name != made {
			p.console.Warn("The exceptions are not for other freezes. " + other.String() + " " + other.HowToLift())
		}
	}
}

func (p *plugin) storeFreeze(ctx context.Context, c *cluster.Client, wanted *v1alpha1.RunFreeze, o *freezeOptions) error {
	stored, err := c.StoreFreeze(ctx, wanted, applyOptions(o.dryRun).DryRun)
	if err != nil {
		return err
	}
	forAll := c.Namespace == metav1.NamespaceAll
	if holder := freeze.InForce(stored, stored.CreationTimestamp.Time); holder != nil {
		p.console.Note(describe.Freeze{FreezeHolder: holder, Object: stored}.String() + text.OnlyIf(forAll, " It is for all namespaces.") + dryRunRemark(o.dryRun))
	}
	if !o.dryRun {
		c.In(stored.Namespace).RemoveEndedFreezes(ctx)
	}
	return o.output.Print(stored)
}
