package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/cluster"
	"github.com/runengine/runengine/internal/describe"
	"github.com/runengine/runengine/internal/follow"
)

type listOptions struct {
	*selection
	watch, onlyProblems bool
	output              *output
}

func (p *plugin) listCommand() *cobra.Command {
	var o listOptions
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List engines, or only those that need you",
		Long: `List engines with the reason and the message of each.

With --problems the exit code is 1 if any has failed, is stuck, is blocked, has an
unfinished cleanup or a schedule that is not valid, or has a request that keeps failing.`,
		Example:           "  kubectl runengine list -A --problems",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return p.list(cmd.Context(), &o) },
	}
	o.selection, o.output = addSelectionFlags(cmd), addEngineOutputFlags(cmd, "the engines")
	cmd.Flags().BoolVarP(&o.watch, "watch", "w", false, "Go on, with a line for each change, until interrupted")
	cmd.Flags().BoolVar(&o.onlyProblems, "problems", false, "List only the engines with a problem, and exit with 1 if there are any")
	return cmd
}

// listing is what the list shows of an engine, apart from its age.
type listing struct {
	namespace, name, run, phase, reason, problem, next, message string
}

func listingOf(engine *v1alpha1.RunEngine, now time.Time) listing {
	status, problem := &engine.Status, describe.ProblemOf(engine, now)
	return listing{
		namespace: engine.Namespace, name: engine.Name, run: fmt.Sprint(status.Run), phase: string(status.Phase), reason: string(status.Reason),
		problem: problem.Word, next: describe.NextTick(status), message: cmp.Or(problem.Message, status.Message),
	}
}

func (o *listOptions) selects(l listing) bool {
	return !o.onlyProblems || l.problem != ""
}

func (o *listOptions) headings() []string {
	return o.cells(listing{"NAMESPACE", "NAME", "RUN", "PHASE", "REASON", "PROBLEM", "NEXT", "MESSAGE"}, "AGE")
}

func (o *listOptions) cells(l listing, age string) []string {
	cells := []string{l.namespace, l.name, l.run, l.phase, l.reason, l.problem, l.next, age, l.message}
	if o.allNamespaces {
		return cells
	}
	return cells[1:]
}

func (p *plugin) list(ctx context.Context, o *listOptions) error {
	c, err := p.connectTo(o.selection)
	if err != nil {
		return err
	}
	var engines []*v1alpha1.RunEngine
	rows, shown, now := [][]string{o.headings()}, map[types.UID]listing{}, time.Now()
	version, err := eachEngine(ctx, c, o.selector, func(engine *v1alpha1.RunEngine) {
		if l := listingOf(engine, now); o.selects(l) {
			rows, shown[engine.UID] = append(rows, o.cells(l, describe.Elapsed(&engine.CreationTimestamp, nil, now))), l
			if o.output.requested() {
				engines = append(engines, engine)
			}
		}
	})
	if err != nil {
		return err
	}
	if len(shown) == 0 && !o.output.requested() {
		p.console.Note(o.describeNone(c))
	}
	if o.watch {
		w := &listWatch{listOptions: o, shown: shown, lines: printers.GetNewTabWriter(o.cmd.OutOrStdout())}
		if err := w.printFirst(rows, engines); err != nil {
			return err
		}
		return w.printChanges(ctx, c, version, p.console)
	}
	if err := o.printOnce(rows, engines); err != nil || !o.onlyProblems || len(shown) == 0 {
		return err
	}
	return exitProblems
}

func (o *listOptions) describeNone(c *cluster.Client) string {
	if o.onlyProblems {
		return "No engine " + o.describe(c) + " has a problem."
	}
	return "There is no engine " + o.describe(c) + "."
}

func (o *listOptions) printOnce(rows [][]string, engines []*v1alpha1.RunEngine) error {
	if o.output.requested() {
		return o.output.printEngines(engines)
	}
	for _, line := range table(rows) {
		if _, err := fmt.Fprintln(o.cmd.OutOrStdout(), line); err != nil {
			return err
		}
	}
	return nil
}

// listWatch prints an engine whenever its listing changes. One that has been
// shown for a problem is shown once more when that is over.
type listWatch struct {
	*listOptions
	shown map[types.UID]listing
	// lines keeps the columns as wide as they have been.
	lines interface {
		Write([]byte) (int, error)
		Flush() error
	}
}

func (w *listWatch) printFirst(rows [][]string, engines []*v1alpha1.RunEngine) error {
	if !w.output.requested() {
		return w.printRows(rows...)
	}
	for _, engine := range engines {
		if err := w.output.printEngine(engine); err != nil {
			return err
		}
	}
	return nil
}

func (w *listWatch) printChanges(ctx context.Context, c *cluster.Client, version string, console *console) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	onEvent := func(event watch.Event) {
		if engine, exists := event.Object.(*v1alpha1.RunEngine); exists {
			if err := w.printChange(engine, event.Type == watch.Deleted); err != nil {
				cancel(err)
			}
		}
	}
	onOutage := func() { console.Warn("The connection to the cluster is lost. Reconnecting.") }
	err := follow.WatchAll(ctx, c.Engines, metav1.ListOptions{LabelSelector: w.selector, ResourceVersion: version}, onEvent, onOutage)
	return cmp.Or(context.Cause(ctx), err)
}

func (w *listWatch) printChange(engine *v1alpha1.RunEngine, gone bool) error {
	now := time.Now()
	l := listingOf(engine, now)
	if gone {
		l.phase, l.reason, l.problem, l.next, l.message = "Gone", "", "", "", "The engine was deleted."
		if w.selector != "" {
			l.message = "The engine was deleted, or its labels no longer match."
		}
	}
	before, wasShown := w.shown[engine.UID]
	if l == before || !wasShown && !w.selects(l) {
		return nil
	}
	if w.shown[engine.UID] = l; gone || !w.selects(l) {
		delete(w.shown, engine.UID)
	}
	if w.output.requested() {
		return w.output.printEngine(engine)
	}
	return w.printRows(w.cells(l, describe.Elapsed(&engine.CreationTimestamp, nil, now)))
}

// usualWidths leave room for lines that are yet to come.
var usualWidths = map[string]int{"NAMESPACE": 16, "NAME": 20, "PHASE": 11, "REASON": 16, "AGE": 5}

func (w *listWatch) printRows(rows ...[]string) error {
	for _, row := range rows {
		cells := slices.Clone(row)
		for i, heading := range w.headings() {
			cells[i] = fmt.Sprintf("%-*s", usualWidths[heading], cmp.Or(describe.OneLine(cells[i]), "-"))
		}
		fmt.Fprintln(w.lines, strings.Join(cells, "\t"))
	}
	return w.lines.Flush()
}
