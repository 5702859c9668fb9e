package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/follow"
	"github.com/runengine/runengine/internal/requestqueue"
)

// requestedRun follows a request, and then the run that its status names. The engine gives the
// log and the news. The request gives the outcome where the engine cannot be read or has forgotten it.
type requestedRun struct {
	*plugin
	*followOptions
	cluster  *cluster
	request  *follow.RequestFollower
	filesLog *follow.FilesLog
	// follower is nil unless the engine has told the run's end.
	follower *consoleFollower
	// engine is nil unless it could be read.
	engine *v1alpha1.RunEngine
}

func (p *plugin) followRequest(ctx context.Context, c *cluster, request *v1alpha1.Request, o *followOptions, signals <-chan os.Signal) error {
	r := &requestedRun{
		plugin: p, followOptions: o, cluster: c, filesLog: follow.NewFilesLog(ctx, c.pods),
		request: &follow.RequestFollower{Requests: c.requests, Listener: p.console, Request: request, ManagerTimeout: *o.managerTimeout},
	}
	following, leave := context.WithCancelCause(ctx)
	defer leave(nil)
	var outcome v1alpha1.PastRun
	err := attend(signals, func() (err error) {
		defer p.console.endProgress()
		if outcome, err = r.awaitOutcome(following); err != nil && following.Err() != nil {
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
			if err := c.withdraw(following, request); err != nil {
				leave(fmt.Errorf("request %s could not be deleted, so it still waits or runs: %s", request.Name, explain(err)))
			}
		}()
		return false
	})
	if err != nil {
		return err
	}
	if o.report.follower, o.report.namespace, o.report.outcome = r.follower, request.Namespace, &outcome; o.filesTo != "" {
		r.saveFiles(ctx, outcome, signals)
	}
	return exitFor(outcome)
}

// awaitOutcome also prints it. A request that was withdrawn has the outcome of a stopped run 0.
func (r *requestedRun) awaitOutcome(ctx context.Context) (v1alpha1.PastRun, error) {
	if err := r.request.Until(ctx, requestqueue.Claimed); err != nil {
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
			r.console.WarnOf(fmt.Sprintf("The log of run %d may be missing", request.Status.Run), err)
		}
	}
	if err := r.request.Until(ctx, func(*v1alpha1.Request) bool { return false }); err != nil {
		return v1alpha1.PastRun{}, err
	}
	return r.outcomeOfRequest()
}

// followEngine passes on the log of the request's run. It sets follower if it has seen the run's end.
func (r *requestedRun) followEngine(ctx context.Context, request *v1alpha1.Request) error {
	engine, err := r.readEngine(ctx, request)
	if err != nil {
		return err
	}
	log := &follow.RunLog{Listener: r.console, All: true}
	if r.engine = engine; engine.Status.Run != request.Status.Run {
		err := r.printPastLog(ctx, r.cluster, namedRun{number: request.Status.Run, engine: engine}, logsOptions{RunLog: log})
		if _, isCode := errors.AsType[exitCode](err); isCode {
			return nil
		}
		return err
	}
	f := r.newFollower(r.cluster, engine, follow.LatestRun(engine))
	log.Pods, log.Records = r.cluster.pods, r.cluster.recordsOf(engine)
	if err := log.ListPods(ctx, engine); apierrors.IsForbidden(err) {
		log = nil
	}
	if f.Log = log; r.filesTo != "" {
		f.OnPod = r.filesLog.Observe
	}
	if err := f.awaitOutcome(ctx); err != nil {
		return err
	}
	if r.follower = f; log == nil {
		r.console.Note(fmt.Sprintf("The log of run %d is not shown, because you may not read pods.", request.Status.Run))
	}
	return nil
}

func (r *requestedRun) readEngine(ctx context.Context, request *v1alpha1.Request) (*v1alpha1.RunEngine, error) {
	var engine *v1alpha1.RunEngine
	var missing error
	err := follow.Reconnect(ctx, func() (err error) {
		if engine, err = r.cluster.getEngine(ctx, request.Spec.Engine); errors.Is(err, errNoEngine) || err == nil && engine.UID != request.Status.EngineUID {
			missing, err = fmt.Errorf("engine %s was deleted; 'kubectl get rr -n %s' lists any records that it left", request.Spec.Engine, request.Namespace), nil
		}
		return err
	})
	return engine, errors.Join(err, missing)
}

// outcomeOfRequest is for one that has ended or is gone.
func (r *requestedRun) outcomeOfRequest() (v1alpha1.PastRun, error) {
	request := r.request.Request
	status := &request.Status
	run := v1alpha1.PastRun{Run: status.Run, Phase: v1alpha1.PhaseStopped, Reason: v1alpha1.ReasonStopRequested}
	switch {
	case status.Phase == v1alpha1.RequestRejected:
		return run, wasRejected(request)
	case status.Phase.Final():
		run.Phase, run.Reason, run.Message = v1alpha1.Phase(status.Phase), status.Reason, status.Message
		run.ExitCode, run.FinishTime, run.LeftBehind = status.ExitCode, status.FinishTime, status.LeftBehind
	case r.request.DeletedUnseen:
		return run, fmt.Errorf("request %s was deleted while it could not be watched, so there is no telling whether it has run", request.Name)
	case requestqueue.Claimed(request):
		run.Message = fmt.Sprintf("Request %s was deleted, which stops run %d. The end of its cleanup was not seen.", request.Name, status.Run)
	default:
		run.Message = fmt.Sprintf("Request %s was withdrawn. Nothing was run.", request.Name)
	}
	if r.console.News(run.Phase, fmt.Sprintf("%s: %s", run.Reason, run.Message)); run.LeftBehind != "" {
		r.console.Warn("The cleanup is unfinished. " + run.LeftBehind)
	}
	return run, nil
}

// saveFiles only warns, since the exit code is the run's.
func (r *requestedRun) saveFiles(ctx context.Context, outcome v1alpha1.PastRun, signals <-chan os.Signal) {
	r.saveFilesOrWarn(ctx, r.filesTo, signals, func(ctx context.Context) (runFiles, error) {
		switch {
		case r.follower != nil:
			return r.readFilesOfOwnRun(ctx, r.follower, r.filesLog)
		case r.engine != nil:
			return r.readFiles(ctx, r.cluster, namedRun{number: outcome.Run, engine: r.engine})
		}
		return runFiles{}, errors.New("the run never began, or its engine cannot be read")
	})
}
