package notification

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestARequestForApprovalHasTheValuesThatItsRunWouldGet(t *testing.T) {
	engine := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{UID: "engine"}, Spec: v1alpha1.RunEngineSpec{
		Notify:     []v1alpha1.Subscription{{To: "ops"}},
		Parameters: []v1alpha1.Parameter{{Name: "TENANT"}, {Name: "DRY", Default: new(v1alpha1.ParameterValue("true"))}},
	}}
	engine.Status.Notify.Pending = []v1alpha1.Notification{{ID: "failure", Occasion: v1alpha1.OccasionFailed}}
	asked := &v1alpha1.RunRequest{
		ObjectMeta: metav1.ObjectMeta{UID: "asked"},
		Spec:       v1alpha1.RunRequestSpec{Continue: true, Parameters: map[string]v1alpha1.ParameterValue{"TENANT": "acme"}},
		Status:     v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestAwaitingApproval, EngineUID: engine.UID},
	}
	invalid := asked.DeepCopy()
	invalid.UID, invalid.Spec.Parameters = "invalid", nil

	got := map[string]*Proposal{}
	for _, news := range Owed(engine, []*v1alpha1.RunRequest{invalid, asked}) {
		got[news.ID] = news.Proposal
	}
	expect.Equal(t, "the proposals", got, map[string]*Proposal{
		"failure": nil,
		"asked":   {Continues: true, Values: []Value{{Name: "TENANT", Text: "acme"}, {Name: "DRY", Text: "true", IsDefault: true}}},
	})
}
