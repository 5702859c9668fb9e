package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

func (p *plugin) listCommand() *cobra.Command {
	var o listOptions
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List engines, or only those that need you",
		Long: `List engines with the reason and the message of each.

--problems lists only what needs a person, and exits with 1 if there is any. That includes the
requests and managed Jobs whose problem no engine shows, if you may list those.`,
		Example:           "  kubectl runengine list -A --problems",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return p.list(cmd.Context(), &o) },
	}
	o.selection, o.output = addSelectionFlags(cmd), addEngineOutputFlags(cmd, "the engines")
	cmd.Flags().BoolVarP(&o.watch, "watch", "w", false, "Go on, with a line for each change, until interrupted")
	cmd.Flags().BoolVar(&o.onlyProblems, "problems", false, "List only the engines, requests and Jobs with a problem, and exit with 1 if there are any")
	return cmd
}

func (p *plugin) list(ctx context.Context, o *listOptions) error {
	c, err := p.connectTo(o.selection)
	if err != nil {
		return err
	}
	o.connection = p.console.connection
	var entries []listEntry
	seen, now := newInventory(), time.Now()
	add := func(object listable) {
		entry := listEntry{listing: listingOf(object, now), uid: object.GetUID(), age: ageOf(object, now)}
		if o.output.requested() {
			entry.object = object
		}
		if o.selects(entry.listing) {
			entries = append(entries, entry)
		}
	}
	seen.engines, err = readAll(ctx, "Engines", c.Engines, metav1.ListOptions{LabelSelector: o.selector}, func(engine listable) {
		add(engine)
		seen.note(engine)
	})
	if err == nil && o.onlyProblems {
		err = seen.readRequestsAndJobs(ctx, c, o.selector, p.console)
	}
	if err != nil {
		return err
	}
	for _, object := range seen.unspokenFor() {
		if _, isEngine := object.(*v1alpha1.RunEngine); !isEngine {
			add(object)
		}
	}
	if len(entries) == 0 && !o.output.requested() {
		p.console.Note(o.describeNone(c))
	}
	if o.watch {
		return p.watchList(ctx, o, seen, entries)
	}
	if err := o.printOnce(entries); err != nil || !o.onlyProblems || len(entries) == 0 {
		return err
	}
	return exitProblems
}

func (o *listOptions) printOnce(entries []listEntry) error {
	if o.output.requested() {
		objects := make([]listable, len(entries))
		for i, entry := range entries {
			objects[i] = entry.object
		}
		return printList(o.output, objects)
	}
	for _, line := range table(o.rows(entries)) {
		if _, err := fmt.Fprintln(o.cmd.OutOrStdout(), line); err != nil {
			return err
		}
	}
	return nil
}
