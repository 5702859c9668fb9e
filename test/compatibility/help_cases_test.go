package compatibility

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/cobra"
)

func TestHelpIsReadAsCobraWritesIt(t *testing.T) {
	run := func(*cobra.Command, []string) {}
	verb := &cobra.Command{Use: "stop", Aliases: []string{"end", "halt"}, Example: "  stop now", Run: run}
	verb.AddCommand(&cobra.Command{Use: "all", Short: "Stop all", Run: run})
	verb.Flags().BoolP("wait", "w", true, "Wait")
	verb.Flags().Duration("timeout", time.Minute, "Two\nlines")
	verb.Flags().StringArray("env", nil, "Variables (default none)")
	verb.Flags().String("dry-run", "none", "A `mode`")
	verb.Flags().Lookup("dry-run").NoOptDefVal = "client"

	help := parseVerbHelp(verb.UsageString())
	if !slices.Equal(help.aliases, verb.Aliases) || !slices.Equal(help.verbs, []string{"all"}) {
		t.Errorf("got aliases %q and verbs %q", help.aliases, help.verbs)
	}
	var facts listing
	addPluginFlags(&facts, "stop", help.flags)
	const want = `stop --dry-run default: "none"
stop --dry-run takes: text
stop --dry-run valueIfBare: "client"
stop --env repeatable: true
stop --env takes: text
stop --timeout default: 1m0s
stop --timeout takes: duration
stop --wait default: true
stop --wait shorthand: -w
stop --wait takes: nothing
`
	if diff := cmp.Diff(want, facts.String()); diff != "" {
		t.Errorf("facts (-want +got):\n%s", diff)
	}
}
