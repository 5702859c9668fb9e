package simulation

import (
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/predict"
)

// prophecy is a prediction whose action has just been taken.
type prophecy struct {
	*world
	predict.Effect
	wish          predict.Wish
	before        predict.Situation
	versionBefore int
	// wasStopping is by the name of a pod.
	wasStopping map[string]bool
}

// prophecyHorizon outlasts the tries of a teardown.
const prophecyHorizon = 20 * time.Minute

func (p *prophecy) fails(format string, args ...any) {
	p.breaks(doesAsPredicted, "after %s, %s", p.wish.Action, fmt.Sprintf(format, args...))
}

func (p *prophecy) met(what string) {
	p.tally[string(p.wish.Action)+": "+what]++
}

func (p *prophecy) checkRefused() {
	p.catchUpShortly()
	p.met("refused")
	if p.phaseOf(p.wish.Request.Name) != v1alpha1.RequestRejected {
		p.fails("request %s is not rejected", p.wish.Request.Name)
	}
}

func (p *prophecy) phaseOf(request string) v1alpha1.RequestPhase {
	if i := indexOf(p.objects, kindRequest, request); i >= 0 {
		return p.objects[i].(*v1alpha1.RunRequest).Status.Phase
	}
	return ""
}

func (p *prophecy) check() {
	p.lockstep()
	p.checkGrace()
	p.checkRejections()
	for p.broken == nil && p.engine != nil && !p.isOver() && p.now.Sub(p.before.Now) < prophecyHorizon && p.nextEvent() {
		p.lockstep()
	}
	p.checkEnding()
	switch {
	case p.broken != nil:
	case p.Next == nil:
		p.checkNoRun()
	default:
		p.checkNextRun()
	}
}

// isOver is true once the run has begun that the prediction is about, or any if it has none.
func (p *prophecy) isOver() bool {
	return p.nextStatus() != nil || p.Next != nil && p.phaseOf(p.Next.Request).Final()
}

// nextStatus is the last that was stored of that run, or nil.
func (p *prophecy) nextStatus() *v1alpha1.RunEngineStatus {
	request := ptr.Deref(p.Next, predict.Run{}).Request
	for _, change := range slices.Backward(p.log[p.versionBefore:]) {
		if i := indexOf(change.objects, kindEngine, engineName); i >= 0 {
			status := &change.objects[i].(*v1alpha1.RunEngine).Status
			if request == "" && status.Run == p.runBefore()+1 || request != "" && p.servedBy(status).name == request {
				return status
			}
		}
	}
	return nil
}

func (p *prophecy) runBefore() int32 {
	if status := &p.before.Engine.Status; status.ObservedGeneration > 0 || !hasFinalizer(p.before.Engine) {
		return status.Run
	}
	return 1
}

func (p *prophecy) earlierRun() *run {
	return p.runOf(runKey{p.before.Engine.UID, p.runBefore()})
}

// checkGrace goes by when the kubelet will kill each pod. It gives none less than two seconds.
func (p *prophecy) checkGrace() {
	ends := ptr.Deref(p.Ends, predict.Ending{})
	for _, pod := range p.before.Pods {
		wl := p.workloadWith(pod.UID)
		grace, getsGrace := ends.Grace[pod.Name]
		end, isStopping := ends.Stopping[pod.Name]
		switch signalled := wl.stopping && !p.wasStopping[pod.Name]; {
		case getsGrace && signalled && wl.killTime.Sub(p.before.Now) != max(grace, 2*time.Second):
			p.fails("%s gets %s", pod.Name, wl.killTime.Sub(p.before.Now))
		case getsGrace && signalled:
			p.met("a grace period of " + grace.String())
		case !wl.alive():
		case getsGrace && !wl.stopping:
			p.fails("%s gets no signal", pod.Name)
		case getsGrace && pod.DeletionTimestamp != nil && wl.killTime.After(p.before.Now.Add(max(grace, 2*time.Second))):
			p.fails("%s was stopping already, and is killed at %s", pod.Name, wl.killTime)
		case isStopping && (signalled || wl.killTime.After(end.Add(2*time.Second)) && p.stoppedAsAsked(wl, &pod)):
			p.fails("%s is killed at %s", pod.Name, wl.killTime)
		case isStopping:
			p.met("a pod that is stopping already")
		case signalled && p.Ends == nil && p.Next == nil && !deleted(p.before.Engine), signalled && wl.isTeardown():
			p.fails("%s gets a signal", pod.Name)
		}
	}
}

// stoppedAsAsked is false if the kubelet was late, or had begun for a reason that the pod does not show yet.
func (p *prophecy) stoppedAsAsked(wl *workload, pod *corev1.Pod) bool {
	asked := ptr.Deref(cleanupOf(&p.before.Engine.Status).StartTime, metav1.Time{}).Time
	if pod.Spec.ActiveDeadlineSeconds == nil {
		asked = pod.DeletionTimestamp.Add(-time.Duration(*pod.DeletionGracePeriodSeconds) * time.Second)
	}
	return !wl.disturbed && !wl.stopTime.After(asked)
}

func (p *prophecy) checkRejections() {
	for _, request := range p.before.Requests {
		switch rejected := p.phaseOf(request.Name) == v1alpha1.RequestRejected; {
		case request.Status.Phase.Final():
		case rejected != slices.Contains(p.Rejects, request.Name):
			p.fails("request %s is %s", request.Name, p.phaseOf(request.Name))
		case rejected:
			p.met("a request that is rejected")
		}
	}
}

func (p *prophecy) checkEnding() {
	r, wasUnderWay := p.earlierRun(), !p.before.Engine.Status.Phase.Final()
	switch {
	case p.broken != nil, p.engine == nil, deleted(p.before.Engine) && r.phase == "":
	case p.Ends == nil:
		stopsByItself := p.before.Engine.Status.Phase == v1alpha1.PhaseFinalizing || p.tickHasCome() || r.reason == v1alpha1.ReasonSkipped
		if wasUnderWay && r.phase == v1alpha1.PhaseStopped && !stopsByItself {
			p.fails("run %d is stopped", r.number)
		}
	case p.Ends.Run != r.number || p.Ends.Phase != r.phase:
		p.fails("run %d ends as %q", r.number, r.phase)
	case p.Ends.Teardown && !r.teardownBegun:
		p.fails("run %d has no teardown", r.number)
	default:
		p.met("a run that ends as " + string(r.phase))
	}
}

func (p *prophecy) tickHasCome() bool {
	return p.manifest.Spec.Schedule != nil && minutesBetween(p.before.Now, p.now) > 0
}

func (p *prophecy) checkNoRun() {
	// The run that was under way may outlast the tick, or leave something.
	switch status, wasAtRest := p.nextStatus(), p.before.Engine.Status.Phase.Final(); {
	case status == nil && p.NextTick.IsZero():
		p.met("no run")
	case status == nil && (wasAtRest || !p.earlierRun().left()):
		p.fails("no tick starts a run")
	case status == nil:
	case p.NextTick.IsZero() || status.ScheduledTime == nil || wasAtRest && !status.ScheduledTime.Time.Equal(p.NextTick):
		p.fails("run %d begins, for the tick %v", status.Run, status.ScheduledTime)
	default:
		p.met("a run for the next tick")
	}
}

func (p *prophecy) blockedBy(obstacle predict.Obstacle) bool {
	return slices.Contains(p.Next.Blockers, obstacle)
}

func (p *prophecy) mayMeet(obstacle predict.Obstacle) bool {
	return p.blockedBy(obstacle) || slices.Contains(p.Next.Risks, obstacle)
}

func (p *prophecy) checkNextRun() {
	status, next := p.nextStatus(), p.Next
	began := status != nil && p.servedBy(status).name == next.Request
	needsPerson := p.blockedBy(predict.Approval) || p.blockedBy(predict.Damage)
	switch {
	case !began && needsPerson:
		p.met(fmt.Sprint("no run, for ", next.Blockers[0]))
	case !began && p.blockedBy(predict.OtherRuns):
		// Those may wait, leave something, or outlast the approval.
	case !began && p.mayMeet(predict.Damage) && p.earlierRun().left():
		p.met("no run, for damage that was to come")
	case !began:
		p.fails("no run begins")
	case needsPerson || next.Number > 0 && status.Run != next.Number:
		p.fails("run %d begins", status.Run)
	default:
		p.catchUpShortly()
		p.checkWait(p.nextStatus())
	}
}

// checkWait is for the predicted run, when it has come as far as it can in a moment.
func (p *prophecy) checkWait(status *v1alpha1.RunEngineStatus) {
	r := p.runOf(runKey{p.before.Engine.UID, status.Run})
	metWith := map[v1alpha1.Reason]predict.Obstacle{
		v1alpha1.ReasonFrozen: predict.Freeze, v1alpha1.ReasonWaitingForLock: predict.Lock, v1alpha1.ReasonClearing: predict.Leftovers,
		v1alpha1.ReasonWaitingForRestart: predict.Once, v1alpha1.ReasonWaitingForSeries: predict.Once, v1alpha1.ReasonAlreadyDone: predict.Once,
		v1alpha1.ReasonInvalidSpec: predict.Refusal,
	}
	obstacle, hasPod := metWith[status.Reason], len(p.podsOf(r)) > 0
	switch plan := p.Next.Continuation; {
	case p.holdsHaveChanged():
	case hasPod && (p.blockedBy(predict.Freeze) || p.blockedBy(predict.Lock) || p.blockedBy(predict.Refusal) || plan != nil && plan.Refused):
		p.fails("run %d gets a pod", r.number)
	case hasPod:
		p.checkWork(status)
	case plan != nil && (plan.Refused && status.Reason == v1alpha1.ReasonInvalidSpec || plan.NothingLeft && status.Reason == v1alpha1.ReasonAlreadyDone):
		p.met("a run that is " + string(status.Reason))
	case plan != nil && plan.Unsure && status.Phase.Final():
	case p.mayMeet(obstacle):
		p.met(fmt.Sprint("a run that meets ", obstacle))
	default:
		p.fails("run %d has no pod, and is %s/%s", r.number, status.Phase, status.Reason)
	}
}

// holdsHaveChanged reports whether a freeze has begun or ended by itself since the prediction.
func (p *prophecy) holdsHaveChanged() bool {
	return slices.ContainsFunc(freezesAmong(p.objects), func(freeze client.Object) bool {
		return holdsAt(freeze, p.before.Now) != holdsAt(freeze, p.now) || holdsAt(freeze, p.now) != holdsAt(freeze, p.now.Add(-time.Second))
	})
}

func (p *prophecy) checkWork(status *v1alpha1.RunEngineStatus) {
	plan := p.Next.Continuation
	skipped := int(ptr.Deref(status.Queue, v1alpha1.QueueStatus{}).Skipped)
	switch {
	case !maps.Equal(status.Parameters, p.Next.Values):
		p.fails("run %d has the values %v", status.Run, status.Parameters)
	case plan == nil || plan.Unsure:
		p.met("a run with a pod")
	case plan.NothingLeft || plan.Step != status.Step || plan.SkippedWorkers != skipped:
		p.fails("run %d begins at step %q, and skips %d workers", status.Run, status.Step, skipped)
	default:
		p.met(fmt.Sprintf("a run with a pod, of a step: %v, that skips workers: %v", plan.Step != "", skipped > 0))
	}
}
