package tools

import (
	"fmt"
	"io"
)

func printOverview(out io.Writer) {
	fmt.Fprint(out, "Ready-made faults and guards for the steps of a RunEngine.\n\nUsage:\n  tools TOOL [flags]\n  tools TOOL --help\n\nTools:\n")
	for _, definition := range all {
		fmt.Fprintf(out, "  %-18s %s\n", definition.Name, definition.Summary)
	}
	fmt.Fprint(out, `
What the manager runs around them:
  check              Judges the words and the rights of all the run's tools, before its first step.
  started            Exits 0 once a guard's first check has passed.
  undo               Restores what the run's tools have left, in its teardown.
`)
}

func printHelp(out io.Writer, c *command) {
	fmt.Fprintf(out, "%s\n\nUsage:\n  tools %s %s\n\nFlags:\n%s", c.tool.Summary, c.tool.Name, c.tool.Usage, c.line.FlagUsages())
}
