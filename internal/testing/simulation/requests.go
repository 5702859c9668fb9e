package simulation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
)

const (
	oneRunPerRequest = "a request starts one run or says why not"
	onlyIfApproved   = "only what was approved runs"

	kindRequest = "RunRequest"
	parameter   = "WHO"
)

// asked is what is known of a request, whatever its status says. It outlives the object.
type asked struct {
	name    string
	made    time.Time
	invalid bool
	// approvedImage is the image that its approver saw, on the engine approvedEngine.
	approvedImage  string
	approvedEngine types.UID
	// engine and run are those of its first pod.
	engine   types.UID
	run      int32
	rejected bool
	// stoppedAt is the engine whose status has answered a stop, with the request waiting in the manager's cache.
	stoppedAt types.UID
	// copied is true for one that was restored from a backup.
	copied bool
}

func (w *world) request(name string) *asked {
	return w.asked[slices.IndexFunc(w.asked, func(a *asked) bool { return a.name == name })]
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
	// The names fall, so that their order is not that of arrival.
	a := &asked{name: fmt.Sprint("r", 999-len(w.asked)), made: w.stamp().Time, invalid: c.oneIn(8)}
	w.asked = append(w.asked, a)
	w.narrate("the user makes request %s", a.name)
	values := map[string]v1alpha1.ParameterValue{parameter: v1alpha1.ParameterValue(a.name)}
	if a.invalid {
		values["TYPO"] = ""
	}
	request := &v1alpha1.RunRequest{
		ObjectMeta: metav1.ObjectMeta{Name: a.name},
		Spec:       v1alpha1.RunRequestSpec{Engine: engineName, Parameters: values, RequestedBy: "requester"},
		Status:     v1alpha1.RunRequestStatus{ObservedGeneration: -1, Phase: v1alpha1.RequestWaiting, Reason: v1alpha1.ReasonAccepted},
	}
	if _ = w.create(request); !c.oneIn(4) {
		w.approve(request)
	}
	// By chance alone, hardly any edit would fall between an approval and its runner's start.
	if w.manifest.Spec.Approval != nil && c.oneIn(8) {
		w.managerCatchesUp()
		w.userEdits(c)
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
		w.remove(request, nil, "")
	case c.oneIn(2):
		w.answer(request, "rejects", func(spec *v1alpha1.RunRequestSpec) { spec.Rejection = &v1alpha1.Answer{By: "approver"} })
		w.request(request.Name).rejected = !requestqueue.Claimed(request)
	default:
		w.approve(request)
	}
}

func (w *world) approve(request *v1alpha1.RunRequest) {
	engine := w.engine
	if engine == nil || engine.Spec.Approval == nil || requestqueue.Claimed(request) || requestqueue.Serves(&engine.Status, request) {
		return
	}
	a := w.request(request.Name)
	a.approvedImage, a.approvedEngine = engine.Spec.Template.Spec.Containers[0].Image, engine.UID
	w.answer(request, "approves", func(spec *v1alpha1.RunRequestSpec) {
		spec.Approvals = []v1alpha1.Approval{{Answer: v1alpha1.Answer{By: "approver"}, EngineUID: engine.UID, Digest: requestqueue.ApprovalDigest(&engine.Spec, nil)}}
	})
}

func (w *world) answer(request *v1alpha1.RunRequest, verb string, change func(*v1alpha1.RunRequestSpec)) {
	if !requestqueue.Claimed(request) {
		w.narrate("someone %s request %s", verb, request.Name)
		update(w, request, func(r *v1alpha1.RunRequest) { change(&r.Spec); r.Generation++ })
	}
}

// tryForgery is the manager's dry run.
func (c connection) tryForgery(request *v1alpha1.RunRequest) error {
	return c.send("read", "Policy", func() error {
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
	return s.send("store", fmt.Sprintf("request %s %s/%s", sent.Name, sent.Status.Phase, sent.Status.Reason), func() error {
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
	succeeded := slices.ContainsFunc(w.workloadsOf(a.engine), func(wl *workload) bool { return wl.isRunner() && wl.origin.Run == a.run && wl.succeeded() })
	if status.Phase != before.Phase {
		w.tally["a request that is "+string(status.Phase)]++
	}
	if a.copied {
		if status.Run > 0 {
			w.breaks(oneRunPerRequest, "a copy of %s is taken by run %d", a.name, status.Run)
		}
		return
	}
	switch a.rejected = a.rejected || status.Phase == v1alpha1.RequestRejected; {
	case before.Phase.Final():
		w.breaks(oneRunPerRequest, "%s is %s, and is written again", a.name, before.Phase)
	case a.rejected && a.run > 0:
		w.breaks(oneRunPerRequest, "%s is rejected, and has had a pod", a.name)
	case status.Phase == v1alpha1.RequestCompleted && !succeeded && status.Reason != v1alpha1.ReasonAlreadyDone:
		w.breaks(honestOutcome, "%s is Completed, and no runner of it succeeded", a.name)
	case status.Phase.Final() && a.run > 0 && status.Run != a.run:
		w.breaks(honestOutcome, "%s names run %d, and was served by run %d", a.name, status.Run, a.run)
	case status.Phase == v1alpha1.RequestFailed && status.Reason == v1alpha1.ReasonEngineDeleted && !w.everKilled:
		w.breaks(honestOutcome, "the outcome of %s is lost", a.name)
	}
}

// checkOccasion is for each runner and teardown pod that the manager creates.
func (w *world) checkOccasion(created *workload) {
	container := created.pod.Spec.Containers[slices.IndexFunc(created.pod.Spec.Containers, func(c corev1.Container) bool { return c.Name != sidecarName })]
	variable := func(name string) string {
		if i := slices.IndexFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == name }); i >= 0 {
			return container.Env[i].Value
		}
		return ""
	}
	w.checkDeadline(created, variable(v1alpha1.EnvScheduledTime))
	name := variable(v1alpha1.EnvRequest)
	if name == "" {
		if enginestate.NeedsRequest(&w.manifest.Spec) {
			w.breaks(oneRunPerRequest, "%s is created with no request", created.name)
		}
		return
	}
	a := w.request(name)
	overtook := slices.ContainsFunc(w.asked[slices.Index(w.asked, a)+1:], func(later *asked) bool { return later.run > 0 })
	switch approval := w.manifest.Spec.Approval != nil; {
	case a.run > 0 && (a.run != created.origin.Run || a.engine != created.engine):
		w.breaks(oneRunPerRequest, "%s has a second run", name)
	case a.invalid || a.rejected || variable(parameter) != name:
		w.breaks(oneRunPerRequest, "%s is created for %s, with the value %q", created.name, name, variable(parameter))
	case a.run == 0 && a.stoppedAt == created.engine:
		w.breaks(oneRunPerRequest, "%s runs, and waited during a stop", name)
	case a.run == 0 && overtook && !approval:
		w.breaks(oneRunPerRequest, "%s runs after a later request", name)
	case approval && (w.lacksPolicy || a.approvedEngine != created.engine || a.approvedImage != container.Image):
		w.breaks(onlyIfApproved, "%s runs %s, and %q was approved", created.name, container.Image, a.approvedImage)
	case approval && a.run == 0 && w.passBegan.Sub(a.made) >= time.Duration(*w.manifest.Spec.Approval.ExpiresAfterSeconds)*time.Second:
		w.breaks(onlyIfApproved, "%s is created after %s has expired", created.name, name)
	case approval:
		w.tally["an approved run"]++
	}
	a.engine, a.run = created.engine, created.origin.Run
}

// checkRequestRun is for each status. A run for a request is one that was asked for, once.
func (w *world) checkRequestRun(before, status *v1alpha1.RunEngineStatus) {
	w.noteStoppedRequests()
	if status.Request == nil || status.Run == before.Run {
		return
	}
	if spec := &w.engine.Spec; spec.RunID != "" && ptr.Deref(spec.Once, spec.Schedule == nil) {
		w.breaks(oneRunPerRequest, "run %d begins for %s, on an engine with once", status.Run, status.Request.Name)
	}
	if w.ledger.requests++; w.request(status.Request.Name).run > 0 {
		w.breaks(oneRunPerRequest, "run %d begins for %s, which has had one", status.Run, status.Request.Name)
	}
}

// noteStoppedRequests is for a status that answers a stop.
func (w *world) noteStoppedRequests() {
	if !enginestate.Stops(w.engine.Spec.EngineState) || !enginestate.AnswersSpec(w.engine) {
		return
	}
	for _, request := range w.seenRequests {
		if !request.Status.Phase.Final() && !requestqueue.Claimed(request) {
			w.request(request.Name).stoppedAt = w.engine.UID
			w.tally["a request that waits during a stop"]++
		}
	}
}

// toolRestoresRequest creates a request that has had a pod again, with its metadata and no status.
func (w *world) toolRestoresRequest(c *choice) {
	saved := pick(c, filter(w.requestObjects(), func(r *v1alpha1.RunRequest) bool { return r.Status.Phase.Final() && w.request(r.Name).run > 0 })...)
	if saved == nil {
		return
	}
	w.narrate("a tool restores request %s", saved.Name)
	w.tally["a restored request"]++
	w.remove(saved, nil, "")
	w.request(saved.Name).copied = true
	_ = w.create(&v1alpha1.RunRequest{
		ObjectMeta: metav1.ObjectMeta{Name: saved.Name, Annotations: saved.Annotations}, Spec: saved.Spec,
		Status: v1alpha1.RunRequestStatus{ObservedGeneration: -1, Phase: v1alpha1.RequestWaiting, Reason: v1alpha1.ReasonAccepted},
	})
}

// checkRequestsWereAnswered is for a cluster in which nothing more will happen.
func (w *world) checkRequestsWereAnswered() {
	for _, request := range w.requestObjects() {
		engine, reason := w.engine, request.Status.Reason
		unclean := engine != nil && enginestate.Unclean(&engine.Status) && !engine.Status.Acknowledged && reason == v1alpha1.ReasonWaitingForRestart
		if !unclean || enginestate.Stops(engine.Spec.EngineState) {
			w.breaks(oneRunPerRequest, "%s stays %s/%s", request.Name, request.Status.Phase, reason)
		}
	}
}
