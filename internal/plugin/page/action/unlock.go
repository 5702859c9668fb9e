package action

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/predict"
)

func askToUnlock(ctx context.Context, client *cluster.Client, name string, query url.Values) (Question, error) {
	lock, err := client.GetLock(ctx, name)
	if err != nil {
		return Question{}, err
	}
	claim, err := cluster.ChooseClaim(lock, query.Get("holder"))
	if err != nil {
		return Question{}, err
	}
	q := Question{
		Title: "Unlock: " + name, Verb: "Unlock", Harsh: true, Words: predict.OfUnlock(lock, claim),
		Shown: url.Values{"holder": {string(claim.EngineUID)}, "run": {fmt.Sprint(claim.Run)}, "engine": {claim.EngineKey()}, "place": {fmt.Sprint(claim.Place)}},
	}
	warning, err := client.MayRemove(ctx, claim, false)
	if err != nil {
		q.Consent = "Unlock although the run may still be going on."
		warning, err = client.MayRemove(ctx, claim, true)
	}
	if warning != "" {
		q.Warnings = append(q.Warnings, warning)
	}
	return q, err
}

// shownClaim has all that a write goes by.
func shownClaim(form url.Values) (claim describe.Claim) {
	claim.Namespace, claim.Engine, _ = strings.Cut(form.Get("engine"), "/")
	run, _ := cluster.ParseIndex(form.Get("run")) // No claim has the run 0.
	place, _ := cluster.ParseIndex(form.Get("place"))
	claim.EngineUID, claim.Run, claim.Place = types.UID(form.Get("holder")), run, int(place)
	return claim
}

// claimOn reports false if the lock no longer has the claim that was shown.
func claimOn(lock *v1alpha1.RunLock, form url.Values) (describe.Claim, bool) {
	claim, err := cluster.ChooseClaim(lock, form.Get("holder"))
	shown := shownClaim(form)
	return claim, err == nil && claim.EngineUID == shown.EngineUID && claim.Run == shown.Run
}

func unlock(ctx context.Context, a Answer) (Result, error) {
	lock, err := a.Client.GetLock(ctx, a.Name)
	if err != nil {
		return Result{}, err
	}
	claim, stays := claimOn(lock, a.Form)
	if !stays || claim.Holds() != shownClaim(a.Form).Holds() {
		return Result{}, fmt.Errorf("nothing was freed, because lock %s has changed since you were asked. Look at it again", a.Name)
	}
	var said follow.Remarks
	err = a.Client.Telling(&said).Unlock(ctx, a.Name, claim, a.Form.Has("force"))
	return Result{Text: strings.Join(said, " ")}, err
}

// findUnlock also tells the holder's engine, which follows a write whose answer has come.
func findUnlock(ctx context.Context, a Answer) (Result, error) {
	shown := shownClaim(a.Form)
	freed := Result{Text: fmt.Sprintf("Lock %s no longer has the claim of %s.", a.Name, shown)}
	lock, err := a.Client.GetLock(ctx, a.Name)
	switch {
	case errors.Is(err, cluster.ErrNoLock):
		return freed, nil
	case err != nil:
		return Result{}, err
	}
	if _, stays := claimOn(lock, a.Form); stays {
		return Result{}, nil
	}
	a.Client.Telling(&follow.Remarks{}).FinishUnlock(ctx, lock, shown)
	return freed, nil
}
