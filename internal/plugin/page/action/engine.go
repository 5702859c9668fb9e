package action

import (
	"context"
	"fmt"
	"net/url"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/predict"
)

// onEngine is an action that is one write to the engine.
func onEngine(action predict.Action, verb, whenDone string) Action {
	done := func(engine string) Result {
		return Result{Text: fmt.Sprintf("Engine %s %s.", engine, whenDone)}
	}
	return Action{
		Ask: func(ctx context.Context, client *cluster.Client, name string, _ url.Values) (Question, error) {
			engine, err := client.GetEngine(ctx, name)
			if err != nil {
				return Question{}, err
			}
			q, err := predicted(ctx, client, engine, predict.Wish{Action: action}, verb)
			q.Harsh = action == predict.Stop || action == predict.Kill
			return q, err
		},
		send: func(ctx context.Context, a Answer) (Result, error) {
			engine, err := a.Client.GetEngine(ctx, a.Name)
			if err == nil {
				_, err = a.Client.Take(ctx, engine, action, cluster.AsShown(a.Form.Get("basis"), action))
			}
			return done(a.Name), err
		},
		find: func(ctx context.Context, a Answer) (Result, error) {
			if engine, err := a.Client.GetEngine(ctx, a.Name); err != nil || !a.Client.HasWritten(engine) {
				return Result{}, err
			}
			return done(a.Name), nil
		},
	}
}

func predicted(ctx context.Context, client *cluster.Client, engine *v1alpha1.RunEngine, wish predict.Wish, verb string) (Question, error) {
	effect, err := client.Predict(ctx, engine, wish)
	return Question{
		Title: fmt.Sprintf("%s: %s/%s", verb, engine.Namespace, engine.Name), Verb: verb, Words: effect.Words,
		Shown: url.Values{"basis": {predict.Basis(engine, wish.Action)}},
	}, err
}
