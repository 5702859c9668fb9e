package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/follow"
)

func (p *plugin) waitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "wait NAME",
		Short: "Wait for the run to end, and exit as run would",
		Long: `Wait for the run that answers the engine's present spec, and exit as run would.
If a new run is due, that is the one. The exit code is 125 if the spec has an edit
that starts no run, and 130 if another spec supersedes it. An interrupt leaves the
run alone.`,
		Example: "  kubectl runengine wait hello --timeout 10m",
	}
	timeout := cmd.Flags().Duration("timeout", 0, "Exit with 124 after this long and leave the run alone; 0 waits for ever")
	output, managerTimeout := addEngineOutputFlags(cmd, "the engine at the end"), addManagerTimeoutFlag(cmd)
	report := addJUnitFlag(cmd)
	return p.reporting(report, p.withEngine(cmd, func(ctx context.Context, c *cluster, engine *v1alpha1.RunEngine) error {
		if *timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, *timeout)
			defer cancel()
		}
		f := p.newFollower(c, engine, follow.RunForSpec(engine))
		f.ManagerTimeout, report.follower = *managerTimeout, f
		switch err := f.awaitOutcome(ctx); {
		case err != nil && ctx.Err() != nil:
			p.console.Note(fmt.Sprintf("The run has not ended within %s. It goes on.", *timeout))
			return exitTimedOut
		case err != nil:
			return err
		case f.Run.Outdated():
			return cmp.Or(output.printEngine(f.Engine), editHasNotRun(engine, f.Run.Number, "the present ones"))
		}
		return cmp.Or(output.printEngine(f.Engine), exitFor(*f.Outcome))
	}))
}
