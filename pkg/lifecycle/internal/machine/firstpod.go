package machine

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// hadPod goes by the status alone. Only an attempt that has had a pod is followed by another.
func hadPod(status *v1alpha1.RunEngineStatus) bool {
	return status.Attempt > 1 || enginestate.LatestAttempt(status).PodUID != ""
}

// awaitsFirstPod reports whether the run has begun, and nothing of it has been created.
func (v view) awaitsFirstPod() bool {
	return v.status.Phase == v1alpha1.PhaseInitialized && !hadPod(v.status) && !v.launched()
}
