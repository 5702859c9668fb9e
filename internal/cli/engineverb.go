package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
)

// withEngineName makes cmd a verb whose one argument names an engine.
func (p *plugin) withEngineName(cmd *cobra.Command, do func(ctx context.Context, c *cluster, name string) error) *cobra.Command {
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
func (p *plugin) withEngine(cmd *cobra.Command, do func(context.Context, *cluster, *v1alpha1.RunEngine) error) *cobra.Command {
	return p.withEngineName(cmd, func(ctx context.Context, c *cluster, name string) error {
		engine, err := c.getEngine(ctx, name)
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
