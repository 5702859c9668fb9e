package verbs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/printer"
)

// enginesAtOnce is how many engines are written to, or watched, at a time.
const enginesAtOnce = 32

var errLeftAlone = errors.New("it is left alone")

// orSelected lets a verb that takes a name take -l in its place. several gets the engines in the order of their names.
func (p *plugin) orSelected(cmd *cobra.Command, several func(context.Context, selected) error) *cobra.Command {
	s, byName := addSelectionFlags(cmd), cmd.RunE
	cmd.Flag("all-namespaces").Usage = "With --selector, take the engines of every namespace"
	cmd.Flag("selector").Usage = "Take the engines with these labels, such as kind=migration, in place of a name"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch selects := cmd.Flags().Changed("selector"); {
		case !selects && s.allNamespaces:
			return errors.New("--all-namespaces goes only with --selector")
		case !selects:
			return byName(cmd, args)
		case len(args) > 0:
			return errors.New("name one engine or give --selector, not both")
		case s.selector == "":
			// It is most likely a shell variable that was not set.
			return errors.New("--selector is empty")
		case cmd.Flags().Changed("junit"):
			return errors.New("--junit is about one run, so it does not go with --selector")
		}
		c, err := p.connectTo(s)
		if err != nil {
			return err
		}
		found := selected{plugin: p, cluster: c, labels: s.labels}
		_, err = follow.List(cmd.Context(), follow.Select(c.Engines, metav1.ListOptions{LabelSelector: s.selector}), follow.ObjectsPerPage, func(engine *v1alpha1.RunEngine) {
			found.engines = append(found.engines, engine)
		})
		switch {
		case err != nil:
			return err
		case len(found.engines) == 0:
			return errors.New("there is no engine " + s.describe(c))
		}
		slices.SortFunc(found.engines, func(a, b *v1alpha1.RunEngine) int { return cmp.Compare(fullName(a), fullName(b)) })
		return several(cmd.Context(), found)
	}
	return cmd
}

// selected are the engines that -l has found.
type selected struct {
	plugin  *plugin
	cluster *cluster.Client
	labels  labels.Selector
	engines []*v1alpha1.RunEngine
}

// about is the plugin and the client for one of them.
func (s selected) about(engine *v1alpha1.RunEngine) (*plugin, *cluster.Client) {
	console := s.plugin.console.About(fullName(engine))
	return &plugin{config: s.plugin.config, console: console}, s.cluster.In(engine.Namespace).Telling(console)
}

// askEach asks for a run of each engine, and goes on past those for which that fails. ask returns what it has written.
func (s selected) askEach(o *followOptions, verb string, ask func(*plugin, *cluster.Client, *v1alpha1.RunEngine, cluster.EngineCheck) (describe.Object, error)) error {
	if o.follows() {
		return fmt.Errorf("--follow is for one engine. For several, %s them and then use wait with the same --selector", verb)
	}
	if err := validateRestartFlags(o); err != nil {
		return err
	}
	stillSelected := func(live *v1alpha1.RunEngine) error {
		if !s.labels.Matches(labels.Set(live.Labels)) {
			return fmt.Errorf("its labels have changed, so %w", errLeftAlone)
		}
		return nil
	}
	var written []describe.Object
	var leftAlone, failed int
	for _, engine := range s.engines {
		p, c := s.about(engine)
		switch object, err := ask(p, c, engine, stillSelected); {
		case errors.Is(err, errLeftAlone):
			leftAlone++
			p.console.Note(err.Error() + ".")
		case err != nil:
			failed++
			p.console.Fail(err)
		default:
			written = append(written, object)
		}
	}
	asked, left := "Asked", "left"
	if o.dryRun != dryRunNone {
		asked, left = "Without --dry-run, this would ask", "leave"
	}
	s.plugin.console.Note(fmt.Sprintf("%s %d of %s to %s%s.", asked, len(written), describe.Count(len(s.engines), "engine"), verb,
		text.OnlyIf(leftAlone > 0, fmt.Sprintf(", and %s %d alone", left, leftAlone))))
	if err := printer.PrintList(o.output, written); err != nil || failed == 0 {
		return err
	}
	return fmt.Errorf("%s could not be asked", describe.Count(failed, "engine"))
}
