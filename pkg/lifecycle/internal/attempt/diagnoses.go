package attempt

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// AddEvidence lets the features add to the pods what a diagnosis takes besides their status.
func AddEvidence(d *decide.Draft, pods []diagnose.Pod) {
	for _, add := range d.Points.Evidence {
		add(d, pods)
	}
}

// NoteDiagnoses sets status.pods, and passes the diagnoses on to the features. Their notes are for the text that describes the pods.
func NoteDiagnoses(d *decide.Draft, worstFirst []diagnose.Diagnosis) {
	notePods(d, worstFirst)
	for _, diagnosed := range d.Points.Diagnosed {
		diagnosed(d, worstFirst)
	}
}

// notePods sets status.pods.
func notePods(d *decide.Draft, worstFirst []diagnose.Diagnosis) {
	previous := d.Status.Pods
	d.Status.Pods = nil
	for _, diagnosis := range worstFirst {
		d.WakeAt(diagnosis.Changes)
		if len(d.Status.Pods) == enginestate.MaxPods {
			continue
		}
		summary := v1alpha1.PodSummary{
			Name: diagnosis.Pod.Name, Role: diagnosis.Pod.Role, Node: diagnosis.Pod.Spec.NodeName,
			State: diagnosis.State, Reason: diagnosis.Reason, Message: diagnosis.Message, Since: *d.Timestamp(),
		}
		if i := slices.IndexFunc(previous, func(old v1alpha1.PodSummary) bool { return old.Name == summary.Name && old.State == summary.State }); i >= 0 {
			summary.Since = previous[i].Since
		}
		d.Status.Pods = append(d.Status.Pods, summary)
	}
}

// WorstOwn is empty unless there is a diagnosis of one of the manager's own pods.
func WorstOwn(worstFirst []diagnose.Diagnosis) diagnose.Diagnosis {
	if i := slices.IndexFunc(worstFirst, func(diagnosis diagnose.Diagnosis) bool { return diagnosis.Pod.Own() }); i >= 0 {
		return worstFirst[i]
	}
	return diagnose.Diagnosis{}
}

var notInReason = regexp.MustCompile(`^[^A-Za-z]+|[^A-Za-z0-9]+`)

// ValidReason makes one for a condition of a reason from Kubernetes, such as OutOfephemeral-storage.
func ValidReason(reason string) string {
	return cmp.Or(notInReason.ReplaceAllString(reason, ""), string(v1alpha1.ReasonPodPending))
}

// timedFinding is the one that a pod check will act on first, or nil.
func timedFinding(v decide.View) *v1alpha1.Finding {
	if len(v.Status.Findings) == 0 || v.Status.Findings[0].Deadline == nil {
		return nil
	}
	return &v.Status.Findings[0]
}

// CheckWarning says what a pod check is about to do, if anything.
func CheckWarning(v decide.View) string {
	next, action := timedFinding(v), "fails the run"
	if next == nil || diagnose.Routine(*next) && !v.Reached(next.Since.Add(diagnose.StartupTime)) {
		return ""
	}
	if next.Action == v1alpha1.ActionRetry {
		action = "ends this attempt"
	}
	return fmt.Sprintf("Pod check %q %s at %s.", next.PodCheck, action, text.Time(next.Deadline.Time))
}

// CheckFired is the interruption by a pod check whose time is up.
func CheckFired(v decide.View) decide.Result {
	finding := timedFinding(v)
	if finding == nil || !diagnose.Due(*finding, v.Now) {
		return decide.Result{}
	}
	where := "pod " + finding.Pod
	if finding.Container != "" {
		where = diagnose.Container(finding.Container) + " of " + where
	}
	return decide.EndAs(v1alpha1.ReasonPodCheckFailed, "Pod check %q gave up on %s. %s: %s", finding.PodCheck, where, finding.Reason, finding.Message)
}
