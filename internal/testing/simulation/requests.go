package simulation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/requestqueue"
)

const (
	parameter = "WHO"
	// maxToldApart is how many requests of one second a stop can name. Beyond that it covers the whole second.
	maxToldApart = 8
)

// asked is what is known of a request, whatever its status says. It outlives the object.
type asked struct {
	name    string
	made    time.Time
	invalid bool
	// approvedInputs are those that its approver saw, on the engine approvedEngine.
	approvedInputs string
	approvedEngine types.UID
	// run is that of its first pod.
	run runKey
	// rejected is true once an approver or its status has said no, and withdrawn once it is deleted.
	rejected, withdrawn bool
	// closedAt is when it got a final phase or was deleted, or zero.
	closedAt time.Time
	// causesToReject are those that it has met so far.
	causesToReject []v1alpha1.Reason
	// stoppedAt is the engine whose status has answered a stop, with the request waiting in the manager's cache.
	stoppedAt types.UID
	// copied is true for one that was restored from a backup.
	copied bool
}

func (w *world) request(name string) *asked {
	return w.asked[slices.IndexFunc(w.asked, func(a *asked) bool { return a.name == name })]
}

// servedBy is blank for a run that has no request.
func (w *world) servedBy(status *v1alpha1.RunEngineStatus) *asked {
	if status.Request == nil {
		return &asked{}
	}
	return w.request(status.Request.Name)
}

func (w *world) hasExpired(a *asked, now time.Time) bool {
	approval := w.manifest.Spec.Approval
	return approval != nil && now.Sub(a.made) >= time.Duration(*approval.ExpiresAfterSeconds)*time.Second
}

func (w *world) takesNoRequests(spec *v1alpha1.RunEngineSpec) bool {
	return spec.RunID != "" && w.once()
}

// noteCausesToReject is for each change to the engine, and each new request.
func (w *world) noteCausesToReject() {
	var causes []v1alpha1.Reason
	if w.engine == nil || deleted(w.engine) {
		causes = append(causes, v1alpha1.ReasonEngineNotFound)
	}
	if w.engine != nil && stops(w.engine) {
		causes = append(causes, v1alpha1.ReasonEngineStopped)
	}
	if w.engine != nil && w.takesNoRequests(&w.engine.Spec) {
		causes = append(causes, v1alpha1.ReasonTakesNoRequests)
	}
	if w.lacksPolicy {
		causes = append(causes, v1alpha1.ReasonUnverifiable)
	}
	for _, a := range w.asked {
		if a.closedAt.IsZero() {
			a.causesToReject = append(a.causesToReject, causes...)
		}
	}
}

func (w *world) noteRequestGone(request *v1alpha1.RunRequest) {
	a := w.request(request.Name)
	a.withdrawn, a.closedAt = true, cmp.Or(a.closedAt, w.now)
}

func (w *world) requestObjects() []*v1alpha1.RunRequest {
	return requestsAmong(w.objects)
}

func requestsAmong(objects []client.Object) (requests []*v1alpha1.RunRequest) {
	for _, object := range objects {
		if request, ok := object.(*v1alpha1.RunRequest); ok {
			requests = append(requests, request)
		}
	}
	return requests
}

func (w *world) userRequests(c *choice) {
	if len(w.manifest.Spec.Parameters) == 0 {
		return
	}
	request := w.nextRequest()
	w.makeRequest(request, c.oneIn(8))
	if !c.oneIn(4) {
		w.approve(request)
	}
	// By chance alone, hardly any edit would fall between an approval and its runner's start.
	if w.manifest.Spec.Approval != nil && c.oneIn(8) {
		w.managerCatchesUp()
		w.userEdits(c)
	}
}

// nextRequest is not stored yet. The names fall, so that their order is not that of arrival.
func (w *world) nextRequest() *v1alpha1.RunRequest {
	name := fmt.Sprint("r", 999-len(w.asked))
	return &v1alpha1.RunRequest{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec:       v1alpha1.RunRequestSpec{Engine: engineName, Parameters: map[string]v1alpha1.ParameterValue{parameter: v1alpha1.ParameterValue(name)}, RequestedBy: "requester"},
		Status:     v1alpha1.RunRequestStatus{ObservedGeneration: -1, Phase: v1alpha1.RequestWaiting, Reason: v1alpha1.ReasonAccepted},
	}
}

func (w *world) makeRequest(request *v1alpha1.RunRequest, invalid bool) {
	a := &asked{name: request.Name, made: w.stamp().Time, invalid: invalid}
	w.asked = append(w.asked, a)
	w.narrate("the user makes request %s", a.name)
	if invalid {
		request.Spec.Parameters["TYPO"] = ""
	}
	_ = w.create(request)
	w.noteCausesToReject()
	if invalid {
		a.causesToReject = append(a.causesToReject, v1alpha1.ReasonInvalidParameter)
	}
}

// someoneAnswers approves, rejects or deletes a request. If none is open, an old one comes back.
func (w *world) someoneAnswers(c *choice) {
	request := pick(c, filter(w.requestObjects(), func(r *v1alpha1.RunRequest) bool { return !r.Status.Phase.Final() })...)
	switch {
	case request == nil:
		w.toolRestoresRequest(c)
	case c.oneIn(3):
		w.narrate("the user deletes request %s", request.Name)
		w.ledger.lastEdit = w.version() + 1
		w.userDeletesRequest(request)
	case c.oneIn(2):
		w.answer(request, "rejects", func(spec *v1alpha1.RunRequestSpec) { spec.Rejection = &v1alpha1.Answer{By: "approver"} })
		a := w.request(request.Name)
		a.rejected, a.causesToReject = !claimed(request), append(a.causesToReject, v1alpha1.ReasonDenied)
	default:
		w.approve(request)
	}
}

// userDeletesRequest takes with it a rejection that is still to be sent.
func (w *world) userDeletesRequest(request *v1alpha1.RunRequest) {
	w.release(func(n *news) bool { return n.request == request.Name })
	w.remove(request, nil, "")
}

func (w *world) approve(request *v1alpha1.RunRequest) {
	engine := w.engine
	if engine == nil || engine.Spec.Approval == nil || claimed(request) || w.servedBy(&engine.Status).name == request.Name {
		return
	}
	a := w.request(request.Name)
	a.approvedInputs, a.approvedEngine = inputsOf(engine), engine.UID
	w.answer(request, "approves", func(spec *v1alpha1.RunRequestSpec) { spec.Approvals = approvalsOf(engine) })
}

func approvalsOf(engine *v1alpha1.RunEngine) []v1alpha1.Approval {
	return []v1alpha1.Approval{{Answer: v1alpha1.Answer{By: "approver"}, EngineUID: engine.UID, Digest: requestqueue.ApprovalDigest(&engine.Spec, nil)}}
}

func (w *world) answer(request *v1alpha1.RunRequest, verb string, change func(*v1alpha1.RunRequestSpec)) {
	if !claimed(request) {
		w.narrate("someone %s request %s", verb, request.Name)
		update(w, request, func(r *v1alpha1.RunRequest) { change(&r.Spec); r.Generation++ })
	}
}

// tryForgery is the manager's dry run.
func (c connection) tryForgery(request *v1alpha1.RunRequest) error {
	return c.send(call{callKind: callKind{reads, kindPolicy}}, func() error {
		if _, err := get(c.world.objects, kindRequest, request.Name, "", request.ResourceVersion); err != nil || c.world.lacksPolicy {
			return err
		}
		return apierrors.NewForbidden(schema.GroupResource{}, request.Name,
			errors.New("ValidatingAdmissionPolicy 'runengine-requests' denied request: an approval or a rejection carries the name of whoever writes it"))
	})
}

func (s statusWriter) Patch(_ context.Context, object client.Object, patch client.Patch, _ ...client.SubResourcePatchOption) error {
	sent, _ := object.(*v1alpha1.RunRequest)
	data, err := patch.Data(object)
	if err != nil {
		panic(err)
	}
	return s.send(callFor(stores, sent, fmt.Sprint(sent.Status.Phase, "/", sent.Status.Reason)), func() error {
		stored, err := get(s.world.objects, kindRequest, sent.Name, "", patched(&v1alpha1.RunRequest{}, data).GetResourceVersion())
		if err == nil {
			before, _ := stored.(*v1alpha1.RunRequest)
			fill(sent, clone(update(s.world, before, func(r *v1alpha1.RunRequest) { sent.Status.DeepCopyInto(&r.Status) })))
			s.world.checkRequestStatus(&before.Status, sent)
		}
		return err
	})
}

func (w *world) checkRequestStatus(before *v1alpha1.RunRequestStatus, request *v1alpha1.RunRequest) {
	a, status := w.request(request.Name), &request.Status
	switch {
	case a.copied && claimed(request):
		w.breaks(oneRunPerRequest, "a copy of %s is taken by run %d", a.name, status.Run)
	case before.Phase.Final() && (status.Phase != before.Phase || status.Reason != before.Reason || len(status.ToNotify) >= len(before.ToNotify)):
		w.breaks(oneRunPerRequest, "%s is %s, and is written again", a.name, before.Phase)
	case status.Phase == before.Phase:
		return
	case status.Phase == v1alpha1.RequestRejected:
		w.checkRejection(a, status.Reason)
	case status.Phase.Final():
		w.checkRequestEnd(a, status)
	}
	w.tally["a request that is "+string(status.Phase)]++
	if status.Phase.Final() {
		a.closedAt = w.now
	}
	w.oweNewsOfRequest(request)
}

func (w *world) checkRejection(a *asked, reason v1alpha1.Reason) {
	a.rejected = true
	stoppedInItsSecond := func(other *asked) bool { return other.made.Equal(a.made) && other.stoppedAt != "" }
	switch {
	case a.run.number > 0 && !a.copied:
		w.breaks(oneRunPerRequest, "%s is rejected, and has had a pod", a.name)
	case reason == v1alpha1.ReasonExpired && w.hasExpired(a, w.now):
	case reason == v1alpha1.ReasonEngineStopped && len(filter(w.asked, stoppedInItsSecond)) > maxToldApart:
	case !slices.Contains(a.causesToReject, reason):
		w.breaks(oneRunPerRequest, "%s is rejected as %s, for no cause", a.name, reason)
	}
}

// checkRequestEnd holds a request to the end of its run, unless a kill has given up on telling it, and it says that it does not know.
func (w *world) checkRequestEnd(a *asked, status *v1alpha1.RunRequestStatus) {
	r := w.runOf(runKey{status.EngineUID, status.Run})
	unknown := status.Phase == v1alpha1.RequestFailed && (status.Reason == v1alpha1.ReasonEngineDeleted || status.Reason == v1alpha1.ReasonRunnerLost)
	switch {
	case a.run.number > 0 && r.runKey != a.run:
		w.breaks(honestOutcome, "%s names run %d, and was served by run %d", a.name, status.Run, a.run.number)
	case unknown && slices.Contains(r.abandoned, kindRequest):
		w.tally["a request whose outcome a kill has lost"]++
	case string(status.Phase) != string(r.phase) || status.Reason != r.reason:
		w.breaks(honestOutcome, "%s is %s/%s, and its run %s/%s", a.name, status.Phase, status.Reason, r.phase, r.reason)
	case meta.IsStatusConditionTrue(status.Conditions, v1alpha1.ConditionSucceeded) && !r.completedCleanly():
		w.breaks(honestOutcome, "%s reads as Succeeded, and its run has left something", a.name)
	}
}

// checkOccasion is for each runner and teardown pod that the manager creates.
func (w *world) checkOccasion(created *workload) {
	variable := func(name string) string { return variableOf(created.pod, name) }
	w.checkDeadline(created, variable(v1alpha1.EnvScheduledTime))
	name := variable(v1alpha1.EnvRequest)
	if name == "" {
		if needsRequest(&w.manifest.Spec) {
			w.breaks(oneRunPerRequest, "%s is created with no request", created.name)
		}
		return
	}
	a := w.request(name)
	// An engine passes over a request that waited during its stop, and may go before that is rejected.
	overtook := slices.ContainsFunc(w.asked[slices.Index(w.asked, a)+1:], func(later *asked) bool { return later.run.number > 0 && later.run.engine != a.stoppedAt })
	switch approval := w.manifest.Spec.Approval != nil; {
	case a.run.number > 0 && a.run != created.runKey():
		w.breaks(oneRunPerRequest, "%s has a second run", name)
	case a.invalid || a.rejected || variable(parameter) != name:
		w.breaks(oneRunPerRequest, "%s is created for %s, with the value %q", created.name, name, variable(parameter))
	case a.run.number == 0 && a.stoppedAt == created.engine:
		w.breaks(oneRunPerRequest, "%s runs, and waited during a stop", name)
	case a.run.number == 0 && overtook && !approval:
		w.breaks(oneRunPerRequest, "%s runs after a later request", name)
	case approval && (w.lacksPolicy || a.approvedEngine != created.engine || a.approvedInputs != created.inputs):
		w.breaks(onlyIfApproved, "%s runs %s, and %q was approved", created.name, created.inputs, a.approvedInputs)
	case approval && a.run.number == 0 && w.hasExpired(a, w.pass.began):
		w.breaks(onlyIfApproved, "%s is created after %s has expired", created.name, name)
	case approval:
		w.tally["an approved run"]++
	}
	a.run = created.runKey()
}

// checkRunForRequest is for a run that begins. Its request must be one that may have a run, and has had none.
func (w *world) checkRunForRequest(engine *v1alpha1.RunEngine) {
	status := &engine.Status
	w.ledger.triggers++
	switch a := w.servedBy(status); {
	case w.takesNoRequests(&engine.Spec):
		w.breaks(oneRunPerRequest, "run %d begins for %s, on an engine with once", status.Run, a.name)
	case a.run.number > 0:
		w.breaks(oneRunPerRequest, "run %d begins for %s, which has had one", status.Run, a.name)
	}
}

// noteStoppedRequests is for a status that answers a stop.
func (w *world) noteStoppedRequests(engine *v1alpha1.RunEngine) {
	if !stops(engine) || !answersSpec(engine) {
		return
	}
	for _, request := range requestsAmong(w.pass.cache[kindRequest]) {
		if !request.Status.Phase.Final() && !claimed(request) {
			w.request(request.Name).stoppedAt = engine.UID
			w.tally["a request that waits during a stop"]++
		}
	}
}

// toolRestoresRequest creates a request that has had a pod again, with its metadata and no status.
func (w *world) toolRestoresRequest(c *choice) {
	saved := pick(c, filter(w.requestObjects(), func(r *v1alpha1.RunRequest) bool { return r.Status.Phase.Final() && w.request(r.Name).run.number > 0 })...)
	if saved == nil {
		return
	}
	w.narrate("a tool restores request %s", saved.Name)
	w.tally["a restored request"]++
	w.userDeletesRequest(saved)
	a := w.request(saved.Name)
	a.copied, a.closedAt, a.causesToReject = true, time.Time{}, []v1alpha1.Reason{v1alpha1.ReasonRestored}
	defer w.noteCausesToReject()
	_ = w.create(&v1alpha1.RunRequest{
		ObjectMeta: metav1.ObjectMeta{Name: saved.Name, Annotations: saved.Annotations}, Spec: saved.Spec,
		Status: v1alpha1.RunRequestStatus{ObservedGeneration: -1, Phase: v1alpha1.RequestWaiting, Reason: v1alpha1.ReasonAccepted},
	})
}

// checkRequestsWereAnswered is for a cluster in which nothing more will happen.
func (w *world) checkRequestsWereAnswered() {
	for _, request := range w.requestObjects() {
		if reason := request.Status.Reason; reason != v1alpha1.ReasonWaitingForRestart || !w.isBlocked() || stops(w.engine) {
			w.breaks(oneRunPerRequest, "%s stays %s/%s", request.Name, request.Status.Phase, reason)
		}
	}
}
