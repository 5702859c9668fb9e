package cli

import (
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

type listOptions struct {
	*selection
	watch, onlyProblems bool
	output              *output
	connection          describe.Connection
}

func (o *listOptions) selects(l listing) bool {
	return !o.onlyProblems || l.problem != ""
}

func (o *listOptions) headings() []string {
	return o.cells(listing{"NAMESPACE", "NAME", "RUN", "PHASE", "REASON", "PROBLEM", "NEXT", "MESSAGE"}, "AGE")
}

func (o *listOptions) cells(l listing, age string) []string {
	cells := []string{l.namespace, l.name, l.run, l.phase, l.reason, l.problem, l.next, age, o.connection.InCommands(l.message)}
	if o.allNamespaces {
		return cells
	}
	return cells[1:]
}

// rows has the headings first.
func (o *listOptions) rows(entries []listEntry) [][]string {
	rows := [][]string{o.headings()}
	for _, entry := range entries {
		rows = append(rows, o.cells(entry.listing, entry.age))
	}
	return rows
}

func (o *listOptions) describeNone(c *cluster.Client) string {
	if o.onlyProblems {
		return "No engine, request or Job " + o.describe(c) + " has a problem."
	}
	return "There is no engine " + o.describe(c) + "."
}
