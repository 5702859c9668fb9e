package attempt

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// verdictOnWorker is empty for one that has its outcome already. The reports can overrule an exit code, but never a disruption.
func verdictOnWorker(v decide.View, worker v1alpha1.WorkerStatus, pod *corev1.Pod, reported Reports) runner.Verdict {
	switch {
	case worker.Reason != "" || worker.PodUID == "":
		return runner.Verdict{}
	case pod == nil:
		return Verdict(v1alpha1.ReasonRunnerLost, "Pod %s disappeared before its end was recorded. Check what the runner did before you run it again.", worker.PodName)
	}
	verdict, own := VerdictOn(v, pod), reported.Of(pod)
	switch succeeded, step := verdict.Reason == v1alpha1.ReasonRunnerSucceeded, FailedStep(own.Steps()); {
	case v.Deleted() && (verdict.Reason == v1alpha1.ReasonDisrupted || verdict.Reason == v1alpha1.ReasonRunnerLost && v.Fetched.EventsFailure == nil):
		// A foreground deletion of the engine takes the pod before the manager can.
		return runner.Verdict{}
	case own.Unreadable != nil && (succeeded || verdict.Reason == v1alpha1.ReasonRunnerFailed):
		return Verdict(v1alpha1.ReasonInvalidReport,
			"The runner in pod %s exited with code %d and left a report that is not valid: %v", pod.Name, *runner.StateOf(pod).ExitCode, own.Unreadable)
	case succeeded && step != nil:
		return stepFailed(step, pod.Name)
	}
	return verdict
}

func stepFailed(step *v1alpha1.StepStatus, pod string) runner.Verdict {
	return Verdict(v1alpha1.ReasonStepFailed, "Step %s failed in pod %s. %s", step.Name, pod, text.Paragraph(step.Message))
}
