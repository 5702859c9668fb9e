package diagnose

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
)

const (
	// minQuietTime is the least time for which a finding that has stopped showing keeps its clock.
	minQuietTime = time.Minute

	reasonCrashLoop = "CrashLoopBackOff"
)

// flapping lists the reasons that a kubelet alternates between over one fault.
var flapping = [][]string{
	{"ErrImagePull", "ImagePullBackOff", "RegistryUnavailable", "SignatureValidationFailed"},
	{reasonCrashLoop, "RunContainerError", "PostStartHookError"},
}

func sameClock(a, b v1alpha1.Finding) bool {
	if a.Pod != b.Pod || a.Container != b.Container || a.Source != b.Source {
		return false
	}
	return a.Source == v1alpha1.SourceUnschedulable || sameFault(a.Reason, b.Reason)
}

func sameFault(a, b string) bool {
	return a == b || slices.ContainsFunc(flapping, func(family []string) bool { return slices.Contains(family, a) && slices.Contains(family, b) })
}

func cleared(finding v1alpha1.Finding, now time.Time) bool {
	return finding.ClearTime != nil && !now.Before(finding.ClearTime.Time)
}

// quietFindings are those of the pod's previous findings that do not show now, and may again. They
// keep their clocks, but have no deadline: a container that has recovered must not be given up on.
// One that stays away for as long as its grace period was no flapping, and is cleared.
func quietFindings(pod Pod, showing, previous []v1alpha1.Finding, now time.Time) (quiet []v1alpha1.Finding) {
	for _, old := range previous {
		if old.Pod != pod.Name || !mayReturn(pod, old) || slices.ContainsFunc(showing, func(f v1alpha1.Finding) bool { return sameClock(old, f) }) {
			continue
		}
		if old.ClearTime == nil {
			patience := minQuietTime
			if old.Deadline != nil {
				patience = max(patience, old.Deadline.Sub(old.Since.Time))
			}
			old.Deadline, old.ClearTime = nil, new(metav1.NewTime(now.Add(patience)).Rfc3339Copy())
		}
		quiet = append(quiet, old)
	}
	return quiet
}

// mayReturn is false if the pod shows that it has got past the finding.
func mayReturn(pod Pod, finding v1alpha1.Finding) bool {
	if finding.Source == v1alpha1.SourceIdle {
		return pod.EventsFailed && RunsNothing(pod.Pod)
	}
	return finding.Source == v1alpha1.SourceWaiting && !routine(finding.Reason) &&
		slices.ContainsFunc(podstatus.Containers(pod.Pod), func(s corev1.ContainerStatus) bool {
			restarted := s.State.Running != nil && s.RestartCount > 0 && sameFault(finding.Reason, reasonCrashLoop)
			return s.Name == finding.Container && (s.State.Waiting != nil || restarted)
		})
}

// NextChange is when the first of the findings falls due or is cleared. It is zero if none does.
func NextChange(findings []v1alpha1.Finding) (next time.Time) {
	for _, finding := range findings {
		for _, t := range []*metav1.Time{finding.Deadline, finding.ClearTime} {
			if t != nil && (next.IsZero() || t.Time.Before(next)) {
				next = t.Time
			}
		}
	}
	return next
}
