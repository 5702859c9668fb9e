package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	maxFindings = 20
	// maxCheckedPods and maxSteps bound the matching that one pass does.
	maxCheckedPods = 100
	maxSteps       = 16 << 20
)

// Findings returns what keeps the pods from starting, most urgent first. A finding
// that is among the previous ones keeps its clock; the others start theirs now.
func (cs Checks) Findings(sorted []Diagnosis, previous []v1alpha1.Finding, now time.Time) []v1alpha1.Finding {
	var findings []v1alpha1.Finding
	previous = slices.DeleteFunc(slices.Clone(previous), func(f v1alpha1.Finding) bool { return cleared(f, now) })
	checked, room := 0, maxSteps
	for _, diagnosis := range sorted {
		pod := diagnosis.Pod
		timed := slices.ContainsFunc(previous, func(f v1alpha1.Finding) bool { return f.Pod == pod.Name })
		if !Pending(pod.Pod) || checked >= maxCheckedPods && !pod.Own() && !timed {
			continue
		}
		if room < 0 {
			break
		}
		checked++
		var affordable []v1alpha1.Finding
		affordable, room = cs.within(room, symptoms(pod))
		showing := cs.showing(pod, affordable, previous, now)
		findings = slices.Concat(findings, showing, quietFindings(pod, showing, previous, now))
	}
	slices.SortStableFunc(findings, func(a, b v1alpha1.Finding) int {
		if a.Deadline == nil || b.Deadline == nil {
			acts := func(f v1alpha1.Finding) bool { return f.Action != "" && f.Action != v1alpha1.ActionWait }
			return cmp.Or(trueFirst(a.Deadline != nil, b.Deadline != nil), trueFirst(acts(a), acts(b)))
		}
		dueFail := func(f v1alpha1.Finding) bool { return Due(f, now) && f.Action == v1alpha1.ActionFail }
		return cmp.Or(trueFirst(dueFail(a), dueFail(b)), a.Deadline.Compare(b.Deadline.Time))
	})
	return findings[:min(len(findings), maxFindings)]
}

// within returns the symptoms up to the one that uses up the room, and how many steps are left.
func (cs Checks) within(room int, symptoms []v1alpha1.Finding) ([]v1alpha1.Finding, int) {
	for i, symptom := range symptoms {
		room -= cs.steps(symptom)
		if room < 0 {
			return symptoms[:i+1], room
		}
	}
	return symptoms, room
}

// showing returns the findings that a pending pod shows now.
func (cs Checks) showing(pod Pod, symptoms, previous []v1alpha1.Finding, now time.Time) (findings []v1alpha1.Finding) {
	for _, finding := range symptoms {
		if finding, noteworthy := cs.judge(finding, pod.Own(), previous, now); noteworthy {
			findings = append(findings, finding)
		}
	}
	// A rule that knows the cause has the say, even if that is to wait.
	if idle(pod, now) && !slices.ContainsFunc(findings, func(f v1alpha1.Finding) bool { return f.PodCheck != "" }) {
		symptom := v1alpha1.Finding{Pod: pod.Name, Source: v1alpha1.SourceIdle, Reason: reasonIdle, Message: idleness(pod)}
		if finding, noteworthy := cs.judge(symptom, pod.Own(), previous, now); noteworthy {
			findings = append(findings, finding)
		}
	}
	return findings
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
		usual := finding.Source == v1alpha1.SourceWaiting && routine(finding.Reason)
		return finding, !usual && finding.Source != v1alpha1.SourceSilent && finding.Source != v1alpha1.SourceIdle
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
		} else if exit := crashed(pod.Pod, container); exit != nil {
			add(v1alpha1.SourceWaiting, container.Name, reasonCrashLoop, cause(fmt.Sprintf("it last exited with code %d", exit.ExitCode), text.LastLines(exit.Message, maxQuote)))
		}
	}
	for _, warning := range standingWarnings(pod) {
		add(v1alpha1.SourceEvent, "", warning.Reason, warning.Message)
	}
	return found
}

// crashed returns the last exit of a container that keeps being started again, unless that is
// waiting, which says so itself, or is up.
func crashed(pod *corev1.Pod, container corev1.ContainerStatus) *corev1.ContainerStateTerminated {
	exit := container.State.Terminated
	if exit != nil && container.RestartCount > 0 && (exit.ExitCode != 0 || podstatus.HasSidecar(pod, container.Name)) {
		return exit
	}
	// A sidecar that its startup probe kills is started again at once, and so is always running.
	// One failure may be followed by a slow start.
	if container.State.Running != nil && container.RestartCount > 1 && !ptr.Deref(container.Started, true) {
		return container.LastTerminationState.Terminated
	}
	return nil
}
