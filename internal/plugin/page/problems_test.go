package page

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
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

func TestAcknowledgingIsOnlyForWhatWasShown(t *testing.T) {
	engine := engineIn(v1alpha1.PhaseFailed, "migrate")
	engine.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionCleanedUp, Status: metav1.ConditionFalse, Message: "A target is left."}}
	api := &apiServer{engines: []v1alpha1.RunEngine{engine}}
	v := serve(t, api, Options{})
	v.content("engine"+ofMigrate, "ask/acknowledge")
	_, _, question := v.send(v.call(http.MethodGet, "ask/acknowledge"+ofMigrate, ""))
	subject := regexp.MustCompile(`name="subject" value="(\w+)"`).FindStringSubmatch(question)
	if subject == nil || !strings.Contains(question, "A target is left.") {
		t.Fatalf("it asks:\n%s", question)
	}
	for _, form := range []string{"run=1&subject=other&uid=first", "run=2&subject=" + subject[1] + "&uid=first"} {
		if status, _, body := v.send(v.call(http.MethodPost, "do/acknowledge"+ofMigrate, form)); status != http.StatusConflict || len(api.callsWith("PATCH")) > 0 {
			t.Errorf("%s: got %d %s", form, status, body)
		}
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
