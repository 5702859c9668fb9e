package integration

import (
	"fmt"
	"slices"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

var (
	oneApproval    = v1alpha1.ApprovalSpec{}
	underApproval  = needingApproval(plain, oneApproval)
	rightToRunPods = rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"create"}}
)

// staffed puts the policies in force. Ann may do all that an editor may, and Bob approves.
func (w *world) staffed() (ann, bob person) {
	w.t.Helper()
	w.enforcePolicies()
	return w.person("ann", "runengine-edit", rightToRunPods), w.person("bob", "runengine-approver")
}

func tenantOf(pod *corev1.Pod) string {
	env := pod.Spec.Containers[0].Env
	if i := slices.IndexFunc(env, func(v corev1.EnvVar) bool { return v.Name == "TENANT" }); i >= 0 {
		return env[i].Value
	}
	return ""
}

func TestRecordSaysWhoAskedWhoApprovedAndWhy(t *testing.T) {
	w := newWorld(t)
	w.enforcePolicies()
	ann, bob := w.person("ann", "runengine-starter"), w.person("bob", "runengine-approver")
	e := w.apply(underApproval)
	r := ann.ask(e, "asked")
	r.awaitApprovers("0 of 1")
	e.expectRunners()

	bob.approve(r)
	expect.Equal(t, "the runner's value", tenantOf(e.complete(1)), "acme")
	r.awaitCompleted()
	expect.Equal(t, "the request's message", r.Status.Message, e.awaitEnd(1, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded).Message)
	kept := w.onlyRecord()
	expect.Equal(t, "the request's record", r.Status.Record, kept.Name)
	expect.Equal(t, "the record's values", kept.Spec.Parameters, map[string]string{"TENANT": "acme"})
	expect.Equal(t, "the record's request", kept.Spec.Request, &v1alpha1.ServedRequest{
		Name: "asked", UID: r.UID, RequestedBy: "ann", Reason: "INC-204", Approvals: []v1alpha1.Answer{{By: "bob", Comment: "fine by bob"}},
	})
}

func TestRequesterWhoIsAnAdminCannotApproveOrForgeAName(t *testing.T) {
	w := newWorld(t)
	w.enforcePolicies()
	ann := w.person("ann", "runengine-admin")
	e := w.apply(underApproval)
	r := ann.ask(e, "asked")
	w.expectRefused(ann.approveAs("ann", r), "you made this request")
	w.expectRefused(ann.approveAs("bob", r), `yours is "ann"`)
	w.expectRefused(ann.merge(r.RunRequest, `spec: {requestedBy: bob}`), "do not change")
	w.expectRefused(ann.merge(r.RunRequest, `spec: {requestedBy: null}`), "do not change")

	other := errand{e: e, RunRequest: &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Name: "other"}, Spec: v1alpha1.RunRequestSpec{Engine: e.Name, RequestedBy: "bob"}}}
	w.expectRefused(ann.Create(w.ctx, other.RunRequest), `set it to "ann"`)
	// The policy cannot tell whose a request with no name is, so the manager rejects it.
	other.Spec.RequestedBy = ""
	w.manager.whileDown(func() {
		w.must(ann.Create(w.ctx, other.RunRequest))
		ann.approve(other)
	})
	other.await(v1alpha1.RequestRejected, v1alpha1.ReasonUnverifiable, "spec.requestedBy")
	r.awaitApprovers("0 of 1")
	e.expectRunners()
}

func TestValuesDoNotChangeAfterApproval(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.staffed()
	e := w.apply(underApproval)
	bob.approve(ann.ask(e, "ahead"))
	pod := e.start(1)
	r := ann.ask(e, "asked")
	bob.approve(r)
	r.await(v1alpha1.RequestWaiting, v1alpha1.ReasonQueued, "")
	for _, change := range []string{`parameters: {TENANT: all}`, `parameters: {MORE: x}`, `parameters: null`, `engine: other`, `reason: other`} {
		w.expectRefused(ann.merge(r.RunRequest, "spec: {"+change+"}"), "do not change")
	}
	w.must(ann.merge(e.RunEngine, `spec: {timeoutSeconds: 600}`))
	w.node.exit(pod, exit{})
	expect.Equal(t, "the runner's value", tenantOf(e.complete(2)), "acme")
}

func TestEditorStartsNoRunThroughTheEngine(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.staffed()
	e := w.apply(underApproval)
	tryAll := func(run int32) {
		waiting := ann.ask(e, fmt.Sprint("after-", run))
		for _, patch := range []string{
			`spec: {engineState: restart}`,
			`spec: {engineState: stop}`,
			`spec: {engineState: active}`,
			`spec: {env: [{name: RUN, value: "` + waiting.Name + `"}]}`,
			`metadata: {finalizers: [runengine.dev/cleanup]}`,
			fmt.Sprintf(`metadata: {annotations: {runengine.dev/request: %s, runengine.dev/approved-by: bob}}`, waiting.UID),
			`status: {phase: Initialized, nextRun: Restart}`,
		} {
			w.must(ann.merge(e.RunEngine, patch))
			s := e.await("the answer to "+patch, func(v1alpha1.RunEngineStatus) bool { return e.Spec.EngineState != v1alpha1.EngineStateRestart })
			expect.Equal(t, "the run after "+patch, s.Run, run)
		}
		for _, field := range []string{`runID: v1`, `runOnCreate: true`, `rerunOn: [SpecChange]`, `schedule: {cron: "* * * * *"}`} {
			w.expectRefused(ann.merge(e.RunEngine, "spec: {"+field+"}"), "only an approved request may start a run")
		}
		w.expectRefused(ann.merge(e.RunEngine, `spec: {approval: null}`), "takes the verb approve")
		w.expectRefused(ann.approveAs("ann", waiting), "takes the verb approve")
		forgery := client.RawPatch(types.MergePatchType, []byte(`{"status":{"phase":"Running","run":9}}`))
		w.expectRefused(ann.Status().Patch(w.ctx, e.RunEngine, forgery), "runengines/status")
		w.expectRefused(ann.Status().Patch(w.ctx, waiting.RunRequest, forgery), "runrequests/status")
	}
	tryAll(0)
	e.expectRunners()
	bob.approve(ann.ask(e, "approved"))
	e.complete(1)
	tryAll(1)
	e.expectRunners("1.1")
}

func TestEngineCreatedAsIfItsRunHadBegunStaysIdle(t *testing.T) {
	w := newWorld(t)
	ann, _ := w.staffed()
	for i, state := range []v1alpha1.EngineState{v1alpha1.EngineStateActive, v1alpha1.EngineStateRestart} {
		e := &engine{w: w, RunEngine: underApproval.Finalizer(v1alpha1.FinalizerCleanup).State(state).Build()}
		e.Name = fmt.Sprint("work-", i)
		e.Status = v1alpha1.RunEngineStatus{Phase: v1alpha1.PhaseInitialized, Run: 1, MayHaveStarted: true}
		w.must(ann.Create(w.ctx, e.RunEngine))
		e.awaitPhase(0, v1alpha1.PhaseIdle, v1alpha1.ReasonOnRequest)
		e.expectRunners()
	}
}

func TestApprovalOutlivesNeitherItsRequestNorItsEngine(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.staffed()
	e := w.apply(underApproval)
	served := ann.ask(e, "served")
	bob.approve(served)
	e.complete(1)
	served.awaitCompleted()
	w.must(ann.Delete(w.ctx, served.RunRequest))
	served.ResourceVersion = ""
	w.must(ann.Create(w.ctx, served.RunRequest))
	served.await(v1alpha1.RequestRejected, v1alpha1.ReasonRestored, "restored copy")
	w.must(ann.Delete(w.ctx, served.RunRequest))
	served.ResourceVersion, served.Annotations = "", nil
	w.expectRefused(ann.Create(w.ctx, served.RunRequest), "a new request has no approvals")
	ann.ask(e, "served").awaitApprovers("0 of 1")
	e.expectRunners("1.1")

	// The manager has met one of these requests, and sees the other only beside the new engine.
	met, unmet, twin := ann.ask(e, "met"), errand{}, &engine{w: w, RunEngine: underApproval.Build()}
	met.awaitApprovers("0 of 1")
	w.manager.whileDown(func() {
		unmet = ann.ask(e, "unmet")
		bob.approve(met)
		bob.approve(unmet)
		w.must(ann.Delete(w.ctx, e.RunEngine))
		w.must(ann.Create(w.ctx, twin.RunEngine))
	})
	met.await(v1alpha1.RequestRejected, v1alpha1.ReasonEngineNotFound, "was deleted")
	unmet.awaitApprovers("That of bob is void")
	twin.expectRunners()
}

// editsOfWhatRuns are for an engine that refers to the template.
var editsOfWhatRuns = map[string]func(*engine, *corev1.PodTemplate){
	"engine": func(e *engine, _ *corev1.PodTemplate) {
		e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Env = []corev1.EnvVar{{Name: "MODE", Value: "reckless"}} })
	},
	"template": func(e *engine, template *corev1.PodTemplate) { e.w.editTemplate(template) },
}

func TestEditVoidsAnApprovalUntilItIsGivenAgain(t *testing.T) {
	t.Parallel()
	for name, edit := range editsOfWhatRuns {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			ann, bob := w.staffed()
			template := w.addTemplate("")
			e := w.apply(needingApproval(referring, oneApproval))
			r := ann.ask(e, "asked")
			r.awaitApprovers("0 of 1")
			w.manager.whileDown(func() { bob.approve(r); edit(e, template) })
			r.awaitApprovers("That of bob is void")
			e.expectRunners()
			bob.approve(r)
			e.complete(1)
			r.awaitCompleted()
		})
	}
}

func TestEditEndsAnApprovedRunThatWaitsForALock(t *testing.T) {
	t.Parallel()
	for name, edit := range editsOfWhatRuns {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			ann, bob := w.staffed()
			template := w.addTemplate("")
			holder, pod := w.running(locked("holder"))
			e := w.apply(needingApproval(locked("work").TemplateRef(template.Name), oneApproval))
			r := ann.ask(e, "asked")
			bob.approve(r)
			r.await(v1alpha1.RequestRunning, v1alpha1.ReasonWaitingForLock, "holder")
			edit(e, template)
			r.await(v1alpha1.RequestFailed, v1alpha1.ReasonApprovalVoided, "Make another request")
			holder.succeed(1, pod)
			e.expectRunners()
		})
	}
}

func TestApprovedRunKeepsItsInputsThroughAnEditAndARetry(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.staffed()
	e := w.apply(underApproval.Retry(v1alpha1.RetrySpec{Limit: new(int32(1)), BackoffSeconds: new(int32(1))}))
	bob.approve(ann.ask(e, "asked"))
	pod := e.runner(1, 1)
	w.node.wait(pod, "ImagePullBackOff", "no such image")
	e.await("the failed pull", says("no such image"))
	e.setImage(otherImage)
	e.awaitAnswer()
	w.node.exit(e.start(1), exit{code: 1})
	retry := e.runner(1, 2)
	expect.Equal(t, "the retry", []string{imageOf(retry), tenantOf(retry)}, []string{image, "acme"})
}

func TestEditOfRetryGetsNoMoreOutOfAnApproval(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.staffed()
	e := w.apply(underApproval)
	bob.approve(ann.ask(e, "asked"))
	pod := e.start(1)
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Retry.Limit = new(int32(2)) })
	e.awaitAnswer()
	w.node.exit(pod, exit{code: 1})
	e.awaitEnd(1, v1alpha1.PhaseFailed, v1alpha1.ReasonRunnerFailed)
	e.expectRunners("1.1")
}

func TestRemovingApprovalRunsNothingThatWaited(t *testing.T) {
	w := newWorld(t)
	ann, _ := w.staffed()
	e := w.apply(underApproval)
	r := ann.ask(e, "asked")
	r.awaitApprovers("0 of 1")
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Approval, spec.RunOnCreate = nil, new(false) })
	r.await(v1alpha1.RequestRejected, v1alpha1.ReasonApprovalVoided, "approval was removed")
	e.expectRunners()
}

func TestCountOfTwoTakesTwoPeopleAtOnce(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.staffed()
	eve := w.person("eve", "runengine-approver")
	e := w.apply(needingApproval(plain, v1alpha1.ApprovalSpec{Count: new(int32(2))}))
	r := ann.ask(e, "asked")
	bob.approve(r)
	r.awaitApprovers("1 of 2")
	twice := r.DeepCopy()
	twice.Spec.Approvals = append(twice.Spec.Approvals, twice.Spec.Approvals...)
	w.expectRefused(bob.Patch(w.ctx, twice, client.MergeFrom(r.RunRequest)), "Duplicate value")
	w.must(bob.merge(r.RunRequest, `spec: {approvals: null}`))
	eve.approve(r)
	r.awaitApprovers("1 of 2")
	e.expectRunners()
	bob.approve(r)
	e.complete(1)
	expect.Equal(t, "the approvals", e.Status.Request.Approvals, []v1alpha1.Answer{{By: "eve", Comment: "fine by eve"}, {By: "bob", Comment: "fine by bob"}})
}

func TestApprovalTakenBackAsItsRunBeginsStartsNothing(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.staffed()
	e := w.apply(underApproval)
	r := ann.ask(e, "asked")
	paused, resume := pause()
	claim := w.manager.once(calls("patch", "runrequests/status").and(mentions(string(v1alpha1.RequestRunning))), paused)
	bob.approve(r)
	w.awaitHits(claim, 1)
	w.must(bob.merge(r.RunRequest, `spec: {approvals: null}`))
	resume()
	r.await(v1alpha1.RequestFailed, v1alpha1.ReasonApprovalVoided, "taken back")
	e.expectRunners()
}

func TestOneRejectionOutweighsAnApproval(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.staffed()
	eve := w.person("eve", "runengine-approver")
	e := w.apply(underApproval)
	r := ann.ask(e, "asked")
	r.awaitApprovers("0 of 1")
	w.manager.whileDown(func() {
		w.must(eve.merge(r.RunRequest, `spec: {rejection: {by: eve, comment: not today}}`))
		bob.approve(r)
		w.expectRefused(ann.merge(r.RunRequest, `spec: {rejection: null}`), "a rejection is final")
	})
	r.await(v1alpha1.RequestRejected, v1alpha1.ReasonDenied, "eve rejected the request: not today")
	w.expectRefused(eve.approveAs("eve", r), "the request is Rejected")
	e.expectRunners()
}

func TestRequestExpiresApprovedOrNot(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.staffed()
	e := w.apply(underApproval)
	bob.approve(ann.ask(e, "ahead"))
	pod := e.start(1)
	var approved, ignored errand
	w.manager.whileDown(func() {
		approved, ignored = ann.ask(e, "approved"), ann.ask(e, "ignored")
		bob.approve(approved)
	})
	approved.await(v1alpha1.RequestWaiting, v1alpha1.ReasonQueued, "")
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Approval.ExpiresAfterSeconds = new(int32(3)) })
	for _, r := range []errand{approved, ignored} {
		r.await(v1alpha1.RequestRejected, v1alpha1.ReasonExpired, "expiresAfterSeconds of 3")
	}
	e.edit(func(spec *v1alpha1.RunEngineSpec) { spec.Approval.ExpiresAfterSeconds = nil })
	e.succeed(1, pod)
	e.expectRunners("1.1")
}

func TestRequestMetWithoutThePolicyIsRejectedForGood(t *testing.T) {
	t.Parallel()
	for name, weaken := range map[string]func(*world, shippedPolicy){
		"no policy":  func(w *world, p shippedPolicy) { w.delete(p.policy) },
		"no binding": func(w *world, p shippedPolicy) { w.delete(p.binding) },
		"only a warning": func(w *world, p shippedPolicy) {
			w.update(p.binding, func() { p.binding.Spec.ValidationActions = []admissionv1.ValidationAction{admissionv1.Warn} })
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			policy := w.enforcePolicies()
			ann := w.person("ann", "runengine-edit")
			e := w.apply(underApproval)
			earlier := ann.ask(e, "earlier")
			earlier.awaitApprovers("0 of 1")

			weaken(w, policy)
			w.awaitNamesChecked(false)
			w.must(ann.approveAs("bob", earlier))
			both := []errand{earlier, ann.ask(e, "later")}
			for _, r := range both {
				r.await(v1alpha1.RequestRejected, v1alpha1.ReasonUnverifiable, "runengine-requests")
				w.eventually("its origin", func() bool { return w.refresh(r.RunRequest) && enginestate.HasOrigin(r.RunRequest) })
			}

			w.must(client.IgnoreNotFound(admin.Delete(w.ctx, policy.policy)))
			w.must(client.IgnoreNotFound(admin.Delete(w.ctx, policy.binding)))
			w.installPolicy("requests_")
			w.awaitNamesChecked(true)
			w.manager.restart()
			ann.ask(e, "afterwards").awaitApprovers("0 of 1")
			e.expectRunners()
			w.expectUntouched(both[0].RunRequest, both[1].RunRequest)
		})
	}
}

func TestRestartUnderApprovalOnlyEndsAndAcknowledges(t *testing.T) {
	w := newWorld(t)
	ann, bob := w.staffed()
	e := w.apply(underApproval)
	first, second := ann.ask(e, "first"), ann.ask(e, "second")
	bob.approve(first)
	w.node.exit(e.start(1), exit{message: leavesAChange})
	bob.approve(second)
	second.await(v1alpha1.RequestWaiting, v1alpha1.ReasonWaitingForRestart, "")

	w.must(ann.merge(e.RunEngine, `spec: {engineState: restart}`))
	pod := e.start(2)
	expect.Equal(t, "the request of the run after the restart", e.Status.Request.UID, second.UID)

	w.must(ann.merge(e.RunEngine, `spec: {engineState: restart}`))
	w.node.terminate(pod, exit{code: sigterm})
	second.await(v1alpha1.RequestStopped, v1alpha1.ReasonRestarted, "")
	e.expectRunners("1.1", "2.1")
}
