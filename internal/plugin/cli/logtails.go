package cli

import (
	"context"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// showLogTails follows an outcome that needs explaining. followed is true if the runner's log and the teardown's have been shown.
func (c *console) showLogTails(ctx context.Context, client *cluster.Client, engine *v1alpha1.RunEngine, run v1alpha1.PastRun, followed bool) {
	if run.Phase != v1alpha1.PhaseFailed && run.LeftBehind == "" {
		return
	}
	tails := client.ReadLogTails(ctx, engine, run.Run)
	switch {
	case run.Phase != v1alpha1.PhaseFailed:
	case tails.Container != "":
		c.quoteTail("The last output of container "+tails.Container+":", tails.Work)
	case !followed:
		c.quoteTail("The runner's last output:", tails.Work)
	}
	c.quoteTail("The guard's last output:", tails.Guard)
	if followed {
		return
	}
	c.quoteTail("The teardown's last output:", tails.Teardown)
	if tails.Problem != "" {
		c.Note(tails.Problem)
	}
}

func (c *console) quoteTail(heading, tail string) {
	if lines := describe.Tail(tail); len(lines) > 0 {
		c.Note(heading)
		c.Quote(strings.Join(lines, "\n"))
		c.keep([]byte(tail))
	}
}

// showLogTailsOfRequest shows nothing if the request's engine is gone.
func (c *console) showLogTailsOfRequest(ctx context.Context, client *cluster.Client, request *v1alpha1.RunRequest, run v1alpha1.PastRun) {
	if run.Phase == v1alpha1.PhaseCompleted && run.LeftBehind == "" {
		return
	}
	if engine, err := client.GetEngine(ctx, request.Spec.Engine); err == nil && engine.UID == request.Status.EngineUID {
		c.showLogTails(ctx, client, engine, run, false)
	}
}
