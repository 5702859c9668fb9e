package verbs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

type thawOptions struct {
	*selection
	names       []string
	all, dryRun bool
}

func (p *plugin) thawCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "thaw [NAME...]",
		Short: "Lift a freeze, so that the runs which it holds start",
		Long: `Lift a freeze by deleting it. With no name, that is the one in force that has no window.
If there are several, it lifts none until you name them or give --all.`,
		Example: `  kubectl runengine thaw
  kubectl runengine thaw -A`,
		ValidArgsFunction: p.complete(namesOf("runfreezes")),
	}
	o := &thawOptions{selection: &selection{cmd: cmd}}
	cmd.Flags().BoolVarP(&o.allNamespaces, "all-namespaces", "A", false, "Lift a freeze that is for all namespaces; those of single namespaces stay")
	cmd.Flags().BoolVar(&o.all, "all", false, "Lift each freeze in force that has no window")
	cmd.Flags().BoolVar(&o.dryRun, "dry-run", false, "Only say what would be lifted")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if o.all && len(args) > 0 {
			return errors.New("name freezes or give --all, not both")
		}
		for _, arg := range args {
			o.names = append(o.names, cluster.NameOf(arg, "rf", "runfreeze", "runfreezes"))
		}
		return p.thaw(cmd.Context(), o)
	}
	return cmd
}

func (p *plugin) thaw(ctx context.Context, o *thawOptions) error {
	c, err := p.connectTo(o.selection)
	if err != nil {
		return err
	}
	namespaces, _, err := c.FreezePlaces(ctx)
	if err != nil {
		return err
	}
	var present []v1alpha1.RunFreeze
	for _, namespace := range namespaces {
		some, err := c.In(namespace).ListFreezes(ctx)
		if err != nil {
			return err
		}
		present = append(present, some...)
	}
	chosen, err := o.choose(present, "in namespace "+strings.Join(namespaces, " or "))
	if err != nil {
		return err
	}
	if len(chosen) == 0 {
		p.console.Note("There is no freeze to lift in namespace " + strings.Join(namespaces, " or ") + ".")
	} else {
		p.say(c.PredictThaw(ctx, chosen...))
	}
	for _, lifted := range chosen {
		if o.dryRun {
			p.console.Note(fmt.Sprintf("Freeze %s/%s would be lifted (dry run).", lifted.Namespace, lifted.Name))
			continue
		}
		if err := c.Lift(ctx, &lifted); err != nil {
			return err
		}
		p.console.Note(fmt.Sprintf("Freeze %s/%s is lifted.", lifted.Namespace, lifted.Name))
	}
	if !o.dryRun {
		p.warnOfRemaining(ctx, c)
	}
	return nil
}

func (o *thawOptions) choose(present []v1alpha1.RunFreeze, place string) ([]v1alpha1.RunFreeze, error) {
	chosen := slices.DeleteFunc(present, func(f v1alpha1.RunFreeze) bool {
		if len(o.names) > 0 {
			return !slices.Contains(o.names, f.Name)
		}
		return f.Spec.Window != nil || freeze.InForce(&f, time.Now()) == nil
	})
	names := sets.New[string]()
	for _, f := range chosen {
		names.Insert(f.Name)
	}
	switch missing := sets.New(o.names...).Difference(names); {
	case missing.Len() > 0:
		return nil, fmt.Errorf("nothing was lifted, because there is no freeze %s %s; 'kubectl get rf -A' lists them all", strings.Join(sets.List(missing), ", "), place)
	case names.Len() > 1 && len(o.names) == 0 && !o.all:
		return nil, fmt.Errorf("nothing was lifted, because several freezes are in force %s: %s. Name those to lift, or give --all", place, strings.Join(sets.List(names), ", "))
	}
	return chosen, nil
}

// warnOfRemaining keeps a thaw from passing for the end of all freezes.
func (p *plugin) warnOfRemaining(ctx context.Context, c *cluster.Client) {
	var holders []*v1alpha1.FreezeHolder
	// Without the engines, the freezes that can be read are still worth telling.
	_, _ = follow.List(ctx, follow.Select(c.Engines, metav1.ListOptions{}), follow.ObjectsPerPage, func(engine *v1alpha1.RunEngine) {
		if holder := enginestate.Frozen(&engine.Status); holder != nil {
			holders = append(holders, holder)
		}
	})
	for _, remaining := range freezesInForce(ctx, c, holders) {
		p.console.Warn(remaining.String() + " " + remaining.HowToLift())
	}
}

// freezesInForce include those for all namespaces. Where the caller may not list freezes, it has only those that the holders name.
func freezesInForce(ctx context.Context, c *cluster.Client, holders []*v1alpha1.FreezeHolder) []describe.Freeze {
	namespaces := sets.New(c.Namespace)
	if c.Namespace != metav1.NamespaceAll {
		ofCluster, _ := c.ClusterNamespaces(ctx)
		namespaces.Insert(ofCluster...)
	}
	var freezes []*v1alpha1.RunFreeze
	listed := map[string]bool{}
	for namespace := range namespaces {
		some, err := c.In(namespace).ListFreezes(ctx)
		listed[namespace] = err == nil
		for i := range some {
			freezes = append(freezes, &some[i])
		}
	}
	read := func(namespace string) bool { return listed[namespace] || listed[metav1.NamespaceAll] }
	return describe.FreezesInForce(freezes, holders, read, time.Now())
}
