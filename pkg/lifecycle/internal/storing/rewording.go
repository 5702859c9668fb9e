package storing

import (
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

const rewordingPeriod = 5 * time.Second

// RewordingCanWait breaks a loop: some failures have other words each time, and the echo of each
// status write brings the next try.
func RewordingCanWait(v decide.View) bool {
	return OnlyReworded(v) && !v.Reached(v.Remembered.Reworded.Add(rewordingPeriod))
}

// OnlyReworded reports whether a call has failed, and nothing but words of the status has changed.
func OnlyReworded(v decide.View) bool {
	return v.Returned.AnyFailed() && equality.Semantic.DeepEqual(withoutWords(&v.Engine.Status), withoutWords(v.Status))
}

func withoutWords(status *v1alpha1.RunEngineStatus) *v1alpha1.RunEngineStatus {
	status = status.DeepCopy()
	status.Message, status.MessageParts = "", v1alpha1.MessageParts{}
	for i := range status.Conditions {
		status.Conditions[i].Message = ""
	}
	if status.Teardown != nil {
		status.Teardown.Message = ""
	}
	if status.Record != nil {
		status.Record.Message = ""
	}
	return status
}
