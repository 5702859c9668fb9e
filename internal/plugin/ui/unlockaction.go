package ui

import (
	"context"
	"fmt"
	"net/url"

	"github.com/runengine/runengine/internal/plugin/cluster"
)

func askToUnlock(ctx context.Context, client *cluster.Client, name string, query url.Values) (question, error) {
	claim, err := client.FindClaim(ctx, name, query.Get("holder"))
	if err != nil {
		return question{}, err
	}
	q := question{
		Title: "Unlock " + name + "?", Verb: "Unlock", Tone: bad, Shown: url.Values{"holder": {string(claim.EngineUID)}, "run": {fmt.Sprint(claim.Run)}},
		Effects: []string{fmt.Sprintf("This takes %s off the lock, so that the next waiter can start. First deal with what that run left.", claim)},
	}
	if !claim.Holds() {
		q.Effects = []string{fmt.Sprintf("This takes %s out of the queue, so that those behind it move up. It frees nothing that is held.", claim)}
	}
	if q.Warning, err = client.MayRemove(ctx, claim, false); err != nil {
		q.Consent = "Unlock although the run may still be going on. This does not end it."
		q.Warning, err = client.MayRemove(ctx, claim, true)
	}
	return q, err
}

func unlock(ctx context.Context, client *cluster.Client, name string, form url.Values) (string, error) {
	claim, err := client.FindClaim(ctx, name, form.Get("holder"))
	if err != nil {
		return "", err
	}
	if string(claim.EngineUID) != form.Get("holder") || fmt.Sprint(claim.Run) != form.Get("run") {
		return "", fmt.Errorf("nothing was freed, because lock %s has changed since you were asked. Look at it again", name)
	}
	return "", client.Unlock(ctx, name, claim, form.Has("force"))
}
