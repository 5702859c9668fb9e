package ui

import (
	"context"
	"fmt"
	"net/url"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// acknowledgeAction is the verb acknowledge, with or without --done.
func acknowledgeAction(verb string, done bool) action {
	read := func(ctx context.Context, client *cluster.Client, name string) (*v1alpha1.RunEngine, question, error) {
		engine, err := client.GetEngine(ctx, name)
		if err != nil {
			return nil, question{}, err
		}
		meant, err := describe.AcknowledgementOf(engine, done)
		return engine, question{
			Title: fmt.Sprintf("%s: run %d of %s?", verb, engine.Status.Run, keyOf(engine)), Verb: verb, Tone: busy,
			Effects: meant.Effects, Warning: "Deal with this first. " + meant.Subject,
			Shown: url.Values{"uid": {string(engine.UID)}, "run": {fmt.Sprint(engine.Status.Run)}, "subject": {digest.Of(meant.Subject)}},
		}, err
	}
	return action{
		ask: func(ctx context.Context, client *cluster.Client, name string, _ url.Values) (question, error) {
			_, q, err := read(ctx, client, name)
			return q, err
		},
		do: func(ctx context.Context, client *cluster.Client, name string, form url.Values) (string, error) {
			engine, q, err := read(ctx, client, name)
			switch {
			case err != nil:
				return "", err
			case q.Shown.Encode() != form.Encode():
				return "", fmt.Errorf("nothing was acknowledged, because engine %s has changed since you were asked. Look at it again", name)
			}
			return client.Acknowledge(ctx, engine, done, 0)
		},
	}
}
