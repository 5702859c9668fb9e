package verbs

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/predict"
)

// This file is about saying what an action will do.

func addDryRunFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("dry-run", false, "Only say what would happen")
}

const nothingChanged = "Nothing was changed (dry run)."

func (p *plugin) say(words predict.Words) {
	for _, sentence := range words.Sentences {
		p.console.Note(sentence)
	}
	for _, warning := range words.Warnings {
		p.console.Warn(warning)
	}
}

// explain fails for a wish that the manager would ignore or reject.
func (p *plugin) explain(ctx context.Context, c *cluster.Client, engine *v1alpha1.RunEngine, wish predict.Wish) error {
	effect, err := c.Predict(ctx, engine, wish)
	p.say(effect.Words)
	return err
}

// explainingAgain is for an action that is meant for whatever run there is by then.
func (p *plugin) explainingAgain(ctx context.Context, c *cluster.Client, explained *v1alpha1.RunEngine, action predict.Action) cluster.EngineCheck {
	basis := predict.Basis(explained, action)
	return func(live *v1alpha1.RunEngine) error {
		if predict.Basis(live, action) == basis {
			return nil
		}
		basis = predict.Basis(live, action)
		p.console.Note("Engine " + live.Name + " has changed meanwhile, and this is what happens now.")
		return p.explain(ctx, c, live, predict.Wish{Action: action})
	}
}

func asExplained(engine *v1alpha1.RunEngine, action predict.Action) cluster.EngineCheck {
	return cluster.AsShown(predict.Basis(engine, action), action)
}

func allOf(checks ...cluster.EngineCheck) cluster.EngineCheck {
	return func(live *v1alpha1.RunEngine) error {
		for _, check := range checks {
			if err := check(live); err != nil {
				return err
			}
		}
		return nil
	}
}
