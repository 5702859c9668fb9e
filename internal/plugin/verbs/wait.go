package verbs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/client-go/util/workqueue"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/printer"
)

type waitOptions struct {
	output                  *printer.Objects
	timeout, managerTimeout *time.Duration
	report                  *junitFile
}

func (p *plugin) waitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "wait (NAME | rq/REQUEST | -l SELECTOR)",
		Short: "Wait for the run to end, and exit as run would",
		Long: `Wait for the run that answers the engine's present spec, and exit as run would.
If a new run is due, or a request waits and nothing runs, that is the one. The exit
code is 125 if the spec has an edit that starts no run, and 130 if another spec
supersedes it. An interrupt leaves the run alone.

With --selector, wait for each engine that has the labels now. The exit code is that of
the first, by name, for which it is not 0.`,
		Example: `  kubectl runengine wait hello --timeout 10m
  kubectl runengine wait rq/reindex-x7k2p
  kubectl runengine wait -l kind=migration`,
	}
	o := &waitOptions{
		output:         addEngineOutputFlags(cmd, "the engine, the request that was named, or with --selector a list of the engines, at the end"),
		timeout:        cmd.Flags().Duration("timeout", 0, "Exit with 124 after this long and leave the run alone; 0 waits for ever"),
		managerTimeout: addManagerTimeoutFlag(cmd), report: addJUnitFlag(cmd),
	}
	p.reporting(o.report, p.withEngineName(cmd, func(ctx context.Context, c *cluster.Client, name string) error {
		engine, request, err := p.findAwaited(ctx, c, name)
		if err != nil {
			return err
		}
		if request == nil {
			c.WarnOfFailedJob(ctx, engine)
		}
		ctx, cancel := o.withTimeout(ctx)
		defer cancel()
		return p.wait(ctx, c, engine, request, o)
	}))
	return p.orSelected(cmd, func(ctx context.Context, s selected) error { return s.waitForEach(ctx, o) })
}

func (o *waitOptions) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if *o.timeout > 0 {
		return context.WithTimeout(ctx, *o.timeout)
	}
	return context.WithCancel(ctx)
}

// wait goes by the request, unless that is nil.
func (p *plugin) wait(ctx context.Context, c *cluster.Client, engine *v1alpha1.RunEngine, request *v1alpha1.RunRequest, o *waitOptions) (err error) {
	if request != nil {
		err = p.waitForRequest(ctx, c, engine, request, o)
	} else {
		err = p.waitForSpec(ctx, c, engine, o)
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() != nil {
		p.console.Note(fmt.Sprintf("The run has not ended within %s. It goes on.", *o.timeout))
		return exitTimedOut
	}
	return err
}

func (s selected) waitForEach(ctx context.Context, o *waitOptions) error {
	// Each is chosen before any is waited for, since a request that has had its run by then would not be found.
	requests, codes := make([]*v1alpha1.RunRequest, len(s.engines)), make([]exitCode, len(s.engines))
	workqueue.ParallelizeUntil(ctx, enginesAtOnce, len(s.engines), func(i int) {
		p, c := s.about(s.engines[i])
		requests[i] = p.awaitedRequest(ctx, c, s.engines[i])
	})
	waiting, cancel := o.withTimeout(ctx)
	defer cancel()
	workqueue.ParallelizeUntil(context.WithoutCancel(ctx), enginesAtOnce, len(s.engines), func(i int) {
		p, c := s.about(s.engines[i])
		err := p.wait(waiting, c, s.engines[i], requests[i], &waitOptions{output: &printer.Objects{}, timeout: o.timeout, managerTimeout: o.managerTimeout, report: &junitFile{}})
		code, isCode := errors.AsType[exitCode](err)
		if err != nil && !isCode {
			p.console.Fail(err)
			code = exitFailed
		}
		codes[i] = code
	})
	var unsuccessful []string
	for i, code := range codes {
		if code != 0 {
			unsuccessful = append(unsuccessful, fullName(s.engines[i]))
		}
	}
	s.plugin.console.Note(fmt.Sprintf("%d of %s completed.", len(codes)-len(unsuccessful), describe.Count(len(codes), "engine")) +
		text.OnlyIf(len(unsuccessful) > 0, " These did not: "+text.List(unsuccessful, printer.MaxRows)+"."))
	if err := s.printAsTheyAreNow(ctx, o.output); err != nil || len(unsuccessful) == 0 {
		return err
	}
	return cmp.Or(codes...)
}

// printAsTheyAreNow leaves out the engines that are gone.
func (s selected) printAsTheyAreNow(ctx context.Context, output *printer.Objects) error {
	if !output.Wanted() {
		return nil
	}
	var engines []*v1alpha1.RunEngine
	for _, engine := range s.engines {
		switch live, err := s.cluster.In(engine.Namespace).GetAgain(ctx, engine); {
		case err == nil:
			engines = append(engines, live)
		case !errors.Is(err, cluster.ErrNoEngine) && !errors.Is(err, cluster.ErrReplaced):
			return err
		}
	}
	return printer.PrintList(output, engines)
}

// findAwaited returns what the argument stands for: a request, an engine, or an engine with the request whose run is its next.
func (p *plugin) findAwaited(ctx context.Context, c *cluster.Client, name string) (*v1alpha1.RunEngine, *v1alpha1.RunRequest, error) {
	if ofRequest := requestName(name); ofRequest != name {
		request, err := c.GetRequest(ctx, ofRequest)
		return nil, request, err
	}
	engine, err := c.GetEngine(ctx, name)
	if err != nil {
		return nil, nil, err
	}
	return engine, p.awaitedRequest(ctx, c, engine), nil
}

// awaitedRequest is nil unless the engine's next run is a request's.
func (p *plugin) awaitedRequest(ctx context.Context, c *cluster.Client, engine *v1alpha1.RunEngine) *v1alpha1.RunRequest {
	switch next := c.NextRequest(ctx, engine); {
	case next == nil:
	case engine.Status.Run > 0 && !engine.Status.Phase.Final() || specHasRunDue(engine):
		p.console.Note(fmt.Sprintf("Request %s has a later run. To wait for that: kubectl runengine wait rq/%[1]s -n %s", next.Name, next.Namespace))
	default:
		// The last run must not pass for the one that has just been asked for.
		p.console.Note(fmt.Sprintf("Waiting for the run of request %s.", next.Name))
		return next
	}
	return nil
}

// specHasRunDue reports whether a run that no request has asked for comes next.
func specHasRunDue(engine *v1alpha1.RunEngine) bool {
	first := !enginestate.HasStatus(engine) && enginestate.RunsOnCreate(&engine.Spec)
	return first || restartPendingForRun(engine) || enginestate.NewRunID(&engine.Spec, &engine.Status) || len(engine.Spec.RerunOn) > 0 && !enginestate.AnswersSpec(engine)
}

func (p *plugin) waitForSpec(ctx context.Context, c *cluster.Client, engine *v1alpha1.RunEngine, o *waitOptions) error {
	f := p.newFollower(c, engine, follow.RunForSpec(engine))
	f.ManagerTimeout, o.report.follower = *o.managerTimeout, f
	switch err := f.awaitOutcome(ctx); {
	case err != nil:
		return cmp.Or(ctx.Err(), err)
	case f.Run.Outdated():
		return cmp.Or(o.output.Print(f.Engine), editHasNotRun(engine, f.Run.Number, "the present ones"))
	}
	return cmp.Or(o.output.Print(f.Engine), exitFor(*f.Outcome))
}

// waitForRequest prints the engine at the end, unless that is nil.
func (p *plugin) waitForRequest(ctx context.Context, c *cluster.Client, engine *v1alpha1.RunEngine, request *v1alpha1.RunRequest, o *waitOptions) error {
	f := &follow.RequestFollower{Requests: c.Requests, Listener: p.console, Request: request, ManagerTimeout: *o.managerTimeout}
	o.report.request = request
	outcome, err := p.awaitEndOfRequest(ctx, f)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	if needsExplaining(outcome) {
		if own, err := c.GetEngine(ctx, request.Spec.Engine); err == nil && own.UID == f.Request.Status.EngineUID {
			p.console.QuoteTails(c.ReadLogTails(ctx, own, outcome.Run), outcome.Phase, false)
		}
	}
	o.report.outcome = &outcome
	o.report.readSteps(ctx, c, f.Request)
	if engine == nil || !o.output.Wanted() {
		return cmp.Or(o.output.Print(f.Request), exitFor(outcome))
	}
	live, err := c.GetAgain(ctx, engine)
	if err != nil {
		return err
	}
	return cmp.Or(o.output.Print(live), exitFor(outcome))
}

// restartPendingForRun is false where a restart only ends the run.
func restartPendingForRun(engine *v1alpha1.RunEngine) bool {
	return enginestate.RestartPending(engine) && !enginestate.NeedsRequest(&engine.Spec)
}
