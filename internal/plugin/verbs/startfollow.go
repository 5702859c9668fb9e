package verbs

import (
	"context"
	"errors"
	"fmt"
	"os"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// requestedRun follows a request, and then the run that its status names. The engine gives the
// log and the news. The request gives the outcome where the engine cannot be read or has forgotten it.
type requestedRun struct {
	*plugin
	*followOptions
	cluster *cluster.Client
	request *follow.RequestFollower
	// follower is nil unless the engine has told the run's end.
	follower *consoleFollower
	// run has no number unless its engine or its record could be read.
	run cluster.NamedRun
}

func (p *plugin) followRequest(ctx context.Context, c *cluster.Client, request *v1alpha1.RunRequest, o *followOptions, signals <-chan os.Signal) error {
	r := &requestedRun{
		plugin: p, followOptions: o, cluster: c,
		request: &follow.RequestFollower{Requests: c.Requests, Listener: p.console, Request: request, ManagerTimeout: *o.managerTimeout},
	}
	o.report.request = request
	following, leave := context.WithCancelCause(ctx)
	defer leave(nil)
	var outcome v1alpha1.PastRun
	err := handleSignals(signals, func() (err error) {
		defer p.console.EndProgress()
		outcome, err = r.awaitOutcome(following)
		if err != nil && following.Err() != nil {
			return context.Cause(following)
		}
		return err
	}, func(interrupts int) (leaving bool) {
		if interrupts > 1 {
			leave(fmt.Errorf("left before the end of request %s was seen. See 'kubectl runengine status %s -n %s'", request.Name, request.Spec.Engine, request.Namespace))
			return true
		}
		go p.console.Note("Deleting the request, which withdraws it or stops its run. Interrupt again to leave without waiting.")
		go func() {
			if err := c.Withdraw(following, request); err != nil {
				leave(fmt.Errorf("request %s could not be deleted, so it still waits or runs: %s", request.Name, describe.Error(err)))
			}
		}()
		return false
	})
	if err != nil {
		return err
	}
	o.report.follower, o.report.outcome = r.follower, &outcome
	p.saveFilesOrWarn(ctx, o, signals, r.readFiles)
	return exitFor(outcome)
}

// awaitOutcome also prints it.
func (r *requestedRun) awaitOutcome(ctx context.Context) (v1alpha1.PastRun, error) {
	if err := r.awaitClaim(ctx); err != nil {
		return v1alpha1.PastRun{}, err
	}
	if request := r.request.Request; requestqueue.Claimed(request) {
		switch err := r.followEngine(ctx, request); {
		case ctx.Err() != nil:
			return v1alpha1.PastRun{}, ctx.Err()
		case r.follower != nil:
			return *r.follower.Outcome, nil
		case apierrors.IsForbidden(err):
			r.console.Note(fmt.Sprintf("Your rights show only the request's status, without the log of run %d.", request.Status.Run))
		case err != nil:
			r.console.Warn(describe.Because(fmt.Sprintf("The log of run %d may be missing", request.Status.Run), err))
		}
	}
	return r.awaitEndOfRequest(ctx, r.request)
}

// awaitClaim also returns nil for a request that has ended without a run.
func (r *requestedRun) awaitClaim(ctx context.Context) error {
	err := r.request.Until(ctx, requestqueue.Claimed)
	if err == nil || ctx.Err() != nil {
		return err
	}
	taken, err := giveUpRequest(ctx, r.cluster, r.request.Request, err)
	if taken != nil {
		r.request.Request = taken
	}
	return err
}

// giveUpRequest withdraws it, since whoever sees the command fail will ask again. If the manager was
// quicker, it returns the request and no error.
func giveUpRequest(ctx context.Context, c *cluster.Client, request *v1alpha1.RunRequest, cause error) (taken *v1alpha1.RunRequest, _ error) {
	taken, err := c.WithdrawIfWaiting(ctx, request)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s. The request could not be withdrawn, so it may still run: %s. With --name %s, another try starts no second run",
			describe.Error(cause), describe.Error(err), request.Name)
	case taken == nil:
		return nil, fmt.Errorf("%s. The request was withdrawn, and nothing was run", describe.Error(cause))
	}
	return taken, nil
}

// followEngine passes on the log of the request's run. It sets follower if it has seen the run's end.
func (r *requestedRun) followEngine(ctx context.Context, request *v1alpha1.RunRequest) error {
	run, err := r.findOwnRun(ctx, request)
	if err != nil {
		return err
	}
	log, engine := &follow.RunLog{Listener: r.console, All: true, Worker: r.worker}, run.Engine
	r.run = run
	if !run.IsPresent() {
		err := r.printPastLog(ctx, r.cluster, run, logsOptions{RunLog: log})
		if _, isCode := errors.AsType[exitCode](err); isCode {
			return nil
		}
		return err
	}
	f := r.newFollower(r.cluster, engine, follow.LatestRun(engine))
	log.Pods, log.Records = r.cluster.Pods, r.cluster.RecordsOf(engine)
	if err := log.ListPods(ctx, engine); apierrors.IsForbidden(err) {
		log = nil
	}
	f.Log = log
	f.collectFiles(ctx, r.followOptions)
	if err := f.awaitOutcome(ctx); err != nil {
		return err
	}
	r.follower = f
	if log == nil {
		r.console.Note(fmt.Sprintf("The log of run %d is not shown, because you may not read pods.", request.Status.Run))
	}
	return nil
}

// findOwnRun never takes a later engine of the same name.
func (r *requestedRun) findOwnRun(ctx context.Context, request *v1alpha1.RunRequest) (cluster.NamedRun, error) {
	var engine *v1alpha1.RunEngine
	err := follow.Reconnect(ctx, func() (err error) {
		engine, err = r.cluster.Engines.Get(ctx, request.Spec.Engine, metav1.GetOptions{})
		return err
	})
	switch status := &request.Status; {
	case err == nil && engine.UID == status.EngineUID:
		return cluster.NamedRun{Number: status.Run, Engine: engine}, nil
	case err != nil && !apierrors.IsNotFound(err):
		return cluster.NamedRun{}, err
	case status.Record == "":
		return cluster.NamedRun{}, fmt.Errorf("engine %s was deleted, and kept no record", request.Spec.Engine)
	default:
		return r.cluster.RunOfRecord(ctx, status.Record, status.Run)
	}
}

// awaitEndOfRequest goes by the request alone, and prints the outcome. One that was withdrawn has that of a stopped run 0.
func (p *plugin) awaitEndOfRequest(ctx context.Context, f *follow.RequestFollower) (v1alpha1.PastRun, error) {
	defer p.console.EndProgress()
	if err := f.Until(ctx, func(*v1alpha1.RunRequest) bool { return false }); err != nil {
		return v1alpha1.PastRun{}, err
	}
	request := f.Request
	status := &request.Status
	run := v1alpha1.PastRun{Run: status.Run, Phase: v1alpha1.PhaseStopped, Reason: v1alpha1.ReasonStopRequested}
	switch {
	case status.Phase == v1alpha1.RequestRejected:
		return run, describe.WasRejected(request)
	case status.Phase.Final():
		run.Phase, run.Reason, run.Message = v1alpha1.Phase(status.Phase), status.Reason, status.Message
		run.ExitCode, run.FinishTime, run.LeftBehind = status.ExitCode, status.FinishTime, status.LeftBehind
	case f.DeletedUnseen:
		return run, fmt.Errorf("request %s was deleted while it could not be watched, so there is no telling whether it has run", request.Name)
	case requestqueue.Claimed(request):
		run.Message = fmt.Sprintf("Request %s was deleted, which stops run %d. The end of its cleanup was not seen.", request.Name, status.Run)
	default:
		run.Message = fmt.Sprintf("Request %s was withdrawn. Nothing was run.", request.Name)
	}
	p.console.News(run.Phase, fmt.Sprintf("%s: %s", run.Reason, run.Message))
	if run.LeftBehind != "" {
		p.console.Warn("The cleanup is unfinished. " + run.LeftBehind)
	}
	return run, nil
}

func (r *requestedRun) readFiles(ctx context.Context, only *int32) ([]cluster.RunFiles, error) {
	switch {
	case r.follower != nil:
		return r.follower.readOwnFiles(ctx, only)
	case r.run.Number > 0:
		return r.cluster.ReadFiles(ctx, r.run, cluster.FilesWanted{Worker: only, Alike: true})
	}
	return nil, errors.New("the run never began, or its engine cannot be read")
}
