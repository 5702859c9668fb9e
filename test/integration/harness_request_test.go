package integration

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

type values = map[string]v1alpha1.ParameterValue

// runbook can only be started by a request.
var runbook = plain.Spec(func(spec *v1alpha1.RunEngineSpec) {
	spec.Parameters = []v1alpha1.Parameter{{Name: "TENANT", Pattern: "[a-z0-9]+"}, {Name: "NOTE", Default: new(v1alpha1.ParameterValue("none"))}}
})

// ask makes a request for the engine that most tests have.
func (w *world) ask(name string, given values) *v1alpha1.RunRequest {
	w.t.Helper()
	request := &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.RunRequestSpec{Engine: plain.Build().Name, Parameters: given}}
	w.create(request)
	return request
}

// askFor names the request after its tenant.
func (w *world) askFor(tenant string) *v1alpha1.RunRequest {
	w.t.Helper()
	return w.ask(tenant, values{"TENANT": v1alpha1.ParameterValue(tenant)})
}

func (w *world) awaitVerdict(request *v1alpha1.RunRequest, phase v1alpha1.RequestPhase, reason v1alpha1.Reason) v1alpha1.RunRequestStatus {
	w.t.Helper()
	expect.Eventually(w.t, fmt.Sprintf("request %s to be %s/%s", request.Name, phase, reason), func() error {
		fresh := &v1alpha1.RunRequest{ObjectMeta: request.ObjectMeta}
		w.refresh(fresh)
		*request = *fresh
		return expect.That(request.Status.Phase == phase && request.Status.Reason == reason, "it has %+v", request.Status)
	})
	return request.Status
}
