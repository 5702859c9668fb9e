package diagnose

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/podstatus"
	"github.com/runengine/runengine/internal/text"
)

const (
	maxFindings = 20
	// maxCheckedPods bounds the matching that one pass does.
	maxCheckedPods = 100
	// maxMatched is how much of a message a rule sees.
	maxMatched = 2048
)

// Findings returns what keeps the pods from starting, most urgent first. A finding
// that is among the previous ones keeps its clock; the others start theirs now.
func (cs Checks) Findings(sorted []Diagnosis, previous []v1alpha1.Finding, now time.Time) []v1alpha1.Finding {
	var findings []v1alpha1.Finding
	checked := 0
	for _, diagnosis := range sorted {
		pod := diagnosis.Pod
		timed := slices.ContainsFunc(previous, func(f v1alpha1.Finding) bool { return f.Pod == pod.Name })
		if !Pending(pod.Pod) || checked >= maxCheckedPods && !pod.Own() && !timed {
			continue
		}
		checked++
		for _, finding := range symptoms(pod) {
			if finding, noteworthy := cs.judge(finding, pod.Own(), previous, now); noteworthy {
				findings = append(findings, finding)
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b v1alpha1.Finding) int {
		if a.Deadline == nil || b.Deadline == nil {
			return trueFirst(a.Deadline != nil, b.Deadline != nil)
		}
		dueFail := func(f v1alpha1.Finding) bool { return Due(f, now) && f.Action == v1alpha1.ActionFail }
		return cmp.Or(trueFirst(dueFail(a), dueFail(b)), a.Deadline.Compare(b.Deadline.Time))
	})
	return findings[:min(len(findings), maxFindings)]
}

// Due reports whether the finding's action is to be taken now.
func Due(finding v1alpha1.Finding, now time.Time) bool {
	return finding.Deadline != nil && !now.Before(finding.Deadline.Time)
}

// Routine reports whether every pod shows this finding for a moment. Its clock needs no storing.
func Routine(finding v1alpha1.Finding) bool {
	return finding.Source == v1alpha1.SourceSilent
}

func (cs Checks) judge(finding v1alpha1.Finding, runner bool, previous []v1alpha1.Finding, now time.Time) (v1alpha1.Finding, bool) {
	finding.Reason, finding.Message = text.Line(finding.Reason, maxReason), text.Line(finding.Message, maxMatched)
	rule := cs.first(finding, runner)
	finding.Message = text.Line(finding.Message, maxMessage)

	if i := slices.IndexFunc(previous, func(old v1alpha1.Finding) bool { return sameClock(old, finding) }); i >= 0 {
		finding.Since = previous[i].Since
	} else if finding.Since.IsZero() {
		finding.Since = metav1.NewTime(now).Rfc3339Copy()
	}
	if rule == nil {
		// Its clock runs all the same, as a rule may match the next reason that it flaps to.
		return finding, finding.Source != v1alpha1.SourceSilent && (finding.Source != v1alpha1.SourceWaiting || !routine(finding.Reason))
	}
	finding.PodCheck, finding.Action = text.Line(rule.Name, maxReason), rule.Action
	if rule.Action != v1alpha1.ActionWait {
		finding.Deadline = new(metav1.NewTime(finding.Since.Add(time.Duration(rule.GracePeriodSeconds) * time.Second)))
	}
	return finding, true
}

// symptoms returns a pending pod's findings, without clocks unless the pod has them.
func symptoms(pod Pod) []v1alpha1.Finding {
	var found []v1alpha1.Finding
	add := func(source v1alpha1.FindingSource, container, reason, message string) {
		found = append(found, v1alpha1.Finding{Pod: pod.Name, Container: container, Source: source, Reason: reason, Message: message})
	}
	// The condition's own time would count the time behind a gate.
	if scheduled, refused := unschedulable(pod.Pod); refused {
		add(v1alpha1.SourceUnschedulable, "", scheduled.Reason, scheduled.Message)
	}
	if unacknowledged(pod.Pod) {
		add(v1alpha1.SourceSilent, "", reasonNodeSilent, silence(pod.Pod))
		found[0].Since = metav1.NewTime(boundAt(pod.Pod))
	}
	for _, container := range podstatus.Containers(pod.Pod) {
		if waiting := container.State.Waiting; waiting != nil {
			add(v1alpha1.SourceWaiting, container.Name, cmp.Or(waiting.Reason, "ContainerCreating"), waiting.Message)
		} else if exit := container.State.Terminated; exit != nil && exit.ExitCode != 0 && container.RestartCount > 0 {
			// A crashing sidecar shows its exit between two back-offs.
			add(v1alpha1.SourceWaiting, container.Name, "CrashLoopBackOff", text.LastLine(exit.Message))
		}
	}
	for _, warning := range standingWarnings(pod) {
		add(v1alpha1.SourceEvent, "", warning.Reason, warning.Message)
	}
	return found
}

// flapping lists the reasons that a kubelet alternates between over one fault.
var flapping = [][]string{
	{"ErrImagePull", "ImagePullBackOff", "RegistryUnavailable", "SignatureValidationFailed"},
	{"CrashLoopBackOff", "RunContainerError", "PostStartHookError"},
}

func sameClock(a, b v1alpha1.Finding) bool {
	if a.Pod != b.Pod || a.Container != b.Container || a.Source != b.Source {
		return false
	}
	return a.Reason == b.Reason || a.Source == v1alpha1.SourceUnschedulable || slices.ContainsFunc(flapping, func(family []string) bool {
		return slices.Contains(family, a.Reason) && slices.Contains(family, b.Reason)
	})
}
