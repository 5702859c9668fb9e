package storing

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestAMessageOfFormat2IsTakenApart(t *testing.T) {
	const edited, failure = "The inputs were edited since, and that edit has not run: change runID.", "The manager is refused, and keeps trying: no"
	status := &v1alpha1.RunEngineStatus{
		Message:      "It said: no luck – Worker 1: too large – " + edited + " " + failure,
		FilesProblem: "Worker 1: too large",
		Conditions:   []metav1.Condition{{Type: v1alpha1.ConditionRequestFailing, Message: failure}},
	}
	if diff := cmp.Diff(v1alpha1.MessageParts{Text: "It said: no luck", Notes: []string{"Worker 1: too large", edited}}, MessageParts(status)); diff != "" {
		t.Errorf("the parts (-want +got):\n%s", diff)
	}
	status.Settings = &v1alpha1.RunSettings{}
	if got := MessageParts(status); got.Text != status.Message {
		t.Errorf("the message of a later format was read as %q", got)
	}
}
