package verbs

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/internal/plugin/cluster"
)

// stepFlag is a verb's --step.
type stepFlag struct{ name *string }

// addStepFlag is for a verb that has --run.
func (p *plugin) addStepFlag(cmd *cobra.Command, name *string, usage string) {
	cmd.Flags().Var(stepFlag{name}, "step", usage)
	completeFlag(cmd, "step", p.complete(func(ctx context.Context, c *cluster.Client, args []string) []string {
		if len(args) == 0 {
			return nil
		}
		number, _ := cmd.Flags().GetInt32("run") // Without one, it is the latest.
		return c.StepNames(ctx, engineName(args[0]), number)
	}))
}

// Set refuses what is most likely a shell variable that was not set.
func (s stepFlag) Set(value string) error {
	if value == "" {
		return errors.New("it takes the name of a step")
	}
	*s.name = value
	return nil
}

func (s stepFlag) String() string { return *s.name }

func (stepFlag) Type() string { return "string" }
