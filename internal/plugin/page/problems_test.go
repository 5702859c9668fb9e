package page

import (
	"net/http"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestOverviewHasTheRequestsAndJobsWithAProblem(t *testing.T) {
	api := withMigrate()
	api.requests = []v1alpha1.RunRequest{{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "typo", UID: "typo"}, Status: v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestRejected, Message: "TENANT is missing."},
	}}
	api.jobs = []batchv1.Job{
		{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "unserved", UID: "unserved"}, Spec: batchv1.JobSpec{ManagedBy: new(v1alpha1.JobManager)}},
		{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "plain", UID: "plain"}},
	}
	html := serve(t, api, Options{}).content("", "<strong>2</strong> Problems")
	if !strings.Contains(html, "TENANT is missing.") || !strings.Contains(html, "problem/Job/shop/unserved") || strings.Contains(html, "Job/shop/plain") {
		t.Errorf("the page is:\n%s", html)
	}
}

func TestTheDialogOfARestartSaysThatItOverrulesOnce(t *testing.T) {
	engine := engineIn(v1alpha1.PhaseCompleted, "migrate")
	engine.Spec.RunID = "v7"
	v := serve(t, &apiServer{engines: []v1alpha1.RunEngine{engine}}, Options{})
	if _, _, question := v.send(v.call(http.MethodGet, "ask/restart"+ofMigrate, "")); !strings.Contains(question, "A restart overrules once") {
		t.Errorf("it asks:\n%s", question)
	}
}

func TestTheButtonsTakeThePlaceOfTheCommandToApprove(t *testing.T) {
	api := withMigrate()
	api.engines[0].Spec.Approval = &v1alpha1.ApprovalSpec{}
	api.requests = []v1alpha1.RunRequest{{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "asked", CreationTimestamp: metav1.Now()}, Spec: v1alpha1.RunRequestSpec{Engine: "migrate"},
		Status: v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestAwaitingApproval, ObservedGeneration: 1, Message: "Use kubectl."},
	}}
	if html := serve(t, api, Options{}).content("", "The request has 0 of 1 approvals"); strings.Contains(html, "Use kubectl.") || !strings.Contains(html, "ask/approve") {
		t.Errorf("the page is:\n%s", html)
	}
}

func TestARequestKeepsItsOutcomeWithTheApproversComment(t *testing.T) {
	api := withMigrate()
	api.engines[0].Status.Phase, api.engines[0].Status.StartTime = v1alpha1.PhaseCompleted, second(1)
	request := func(name string, status v1alpha1.RunRequestStatus) v1alpha1.RunRequest {
		approvals := []v1alpha1.Approval{{Answer: v1alpha1.Answer{By: "bob", Comment: "Checked " + name}}}
		return v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name}, Spec: v1alpha1.RunRequestSpec{Engine: "migrate", Approvals: approvals}, Status: status}
	}
	api.requests = []v1alpha1.RunRequest{
		request("late", v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestRejected, Reason: v1alpha1.ReasonExpired, Message: "It has expired.", FinishTime: second(2)}),
		request("queued", v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestWaiting, ObservedGeneration: 1}),
		request("failed", v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestFailed, EngineUID: "first", Run: 1}),
	}
	v := serve(t, api, Options{})
	html := v.content("engine"+ofMigrate, `id="rejected" class="card alarming"`)
	expect.Contains(t, "the engine's page", html, "It has expired.", "Checked late", "ask/reject?name=queued")
	expect.Equal(t, "whether an approved request can be approved again", strings.Contains(html, "ask/approve"), false)
	expect.Contains(t, "the request's page", v.content("request?namespace=shop&name=failed", `id="its-run"`), "Checked failed", "run=1&amp;uid=first")
	v.content("request?namespace=shop&name=withdrawn", "There is no such request")
}
