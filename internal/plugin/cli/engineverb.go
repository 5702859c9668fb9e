package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
)

// withEngineName makes cmd a verb whose one argument names an engine.
func (p *plugin) withEngineName(cmd *cobra.Command, do func(ctx context.Context, c *cluster.Client, name string) error) *cobra.Command {
	cmd.ValidArgsFunction = completion(p.engineNames)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("name one engine: %s NAME", cmd.CommandPath())
		}
		c, err := p.connect("")
		if err != nil {
			return err
		}
		return do(cmd.Context(), c, engineName(args[0]))
	}
	return cmd
}

// engineNames completes a verb's first argument.
func (p *plugin) engineNames(ctx context.Context, args []string) []string {
	if len(args) > 0 {
		return nil
	}
	return p.listNames(ctx, v1alpha1.GroupVersion.WithResource("runengines"), "")
}

// withEngine also reads that engine.
func (p *plugin) withEngine(cmd *cobra.Command, do func(context.Context, *cluster.Client, *v1alpha1.RunEngine) error) *cobra.Command {
	return p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		engine, err := c.GetEngine(ctx, name)
		if err != nil {
			return err
		}
		return do(ctx, c, engine)
	})
}

// engineName also takes the forms that kubectl takes and prints, such as re/NAME.
func engineName(arg string) string {
	return nameWithoutKind(arg, "re", "runengine", "runengines")
}

func nameWithoutKind(arg string, kinds ...string) string {
	kind, name, _ := strings.Cut(arg, "/")
	if kind, _, _ = strings.Cut(kind, "."); name != "" && slices.Contains(kinds, kind) {
		return name
	}
	return arg
}

// withRun makes cmd a verb that takes an engine and --run, or a record.
func (p *plugin) withRun(cmd *cobra.Command, do func(context.Context, *cluster.Client, cluster.NamedRun) error) *cobra.Command {
	number := cmd.Flags().Int32("run", 0, "Take this run, counted from 1, in place of the latest")
	return p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		if cmd.Flags().Changed("run") && *number < 1 {
			return errors.New("--run takes a number from 1")
		}
		run, err := c.FindRun(ctx, name, *number)
		if err != nil {
			return err
		}
		return do(ctx, c, run)
	})
}

// requestName also takes the forms that kubectl takes and prints, such as rq/NAME.
func requestName(arg string) string {
	return nameWithoutKind(arg, "rq", "runrequest", "runrequests")
}
