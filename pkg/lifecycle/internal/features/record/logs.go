package record

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/logreader"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
	"github.com/runengine/runengine/pkg/runner"
)

const (
	// With the wait for a write, openPatience delays a signal or a teardown by 5 seconds at most.
	openPatience = 3 * time.Second
	// maxFailedPods is how many spawned pods' logs are read at one time.
	maxFailedPods = 10
)

// saveLogs reads the logs of the pods that a sweep may remove, and spares the pods meanwhile. A
// running pod is deleted once its streams are open, so that they bring what it prints on SIGTERM.
func saveLogs(v decide.View) decide.Result {
	if !recording(v) {
		return decide.Result{}
	}
	sources := logSources(v)
	if unread := unreadOf(v, sources); len(unread) > 0 {
		return decide.Needs(readLogs{Run: runOf(v), Sources: unread})
	}
	if sealing(v) || podsStay(v, sources) {
		return decide.Result{}
	}
	d := v.Draft()
	for _, source := range sources {
		spareForLogs(d, source)
	}
	if anyLogs(v, unsaved) && !failing(v) {
		d.Write(writeOf(v, false))
	}
	return decide.Result{}.From(d)
}

// saveLogsOfEarlierSteps lets a step have its pod first.
func saveLogsOfEarlierSteps(d *decide.Draft) {
	if d.Status.Step == "" || d.Status.Phase == v1alpha1.PhaseFinalizing || !recording(d.View) || failing(d.View) {
		return
	}
	sources := withRoom(d.View, earlierLogSources(d.View))
	if unread := unreadOf(d.View, sources); len(unread) > 0 {
		d.Read(readLogs{Run: runOf(d.View), Sources: unread})
	}
	due := anyLogs(d.View, func(logs logreader.PodLogs) bool { return logs.Step != d.Status.Step && unsaved(logs) })
	for _, source := range sources {
		// A new manager also reads the earlier attempts of this step, whose pods a quota may need gone.
		if logs := logsOf(d.View)[source.Pod.UID]; !logs.Saved {
			d.Spared, due = append(d.Spared, source.Pod.UID), due || logs.Done
		}
	}
	if due {
		d.Write(writeOf(d.View, false))
	}
}

// podsStay reports whether the run is about to end, or to turn to its next step, with all its pods. Those then keep their logs until they are saved.
func podsStay(v decide.View, sources []logreader.Source) bool {
	keep := attempt.Retention(v)
	if keep != sweep.KeepFinished && !attempt.StepHasPassed(v) || attempt.TeardownIsNext(v) || enginestate.TearingDown(v.Status) || logsOutliveTheirPod(v) {
		return false
	}
	alive := func(source logreader.Source) bool { return !source.Dead }
	deletes := func(operation cleanup.Operation) bool { return operation.Action == cleanup.Delete }
	return !slices.ContainsFunc(sources, alive) && !slices.ContainsFunc(attempt.SweepKeeping(v, keep).Operations, deletes)
}

func spareForLogs(d *decide.Draft, source logreader.Source) {
	logs := logsOf(d.View)[source.Pod.UID]
	patience := logs.Asked.Add(openPatience)
	teardownWaits := attempt.TeardownIsNext(d.View) || enginestate.TearingDown(d.Status)
	switch {
	case !logs.Open && !d.Reached(patience):
		// All are spared, since deleting a Job or the runner takes other pods along.
		d.SpareAll = true
		d.WakeAt(patience)
	case source.Dead && !logs.Saved && !failing(d.View) && (!teardownWaits || !d.Reached(patience)):
		d.Spared = append(d.Spared, source.Pod.UID)
		d.WakeAt(patience)
	}
}

func readRunnersBeginnings(d *decide.Draft) {
	if enginestate.LongQueue(d.Status) {
		return
	}
	for _, pod := range attempt.RunnerPods(d.View) {
		readBeginningOf(d, pod)
	}
}

func readTeardownsBeginning(d *decide.Draft) {
	if pod := attempt.TeardownPod(d.View); pod != nil && enginestate.TearingDown(d.Status) && runner.StateOf(pod).ExitCode == nil {
		readBeginningOf(d, pod)
	}
}

func readBeginningOf(d *decide.Draft, pod *corev1.Pod) {
	if recording(d.View) && podstatus.AnyRunning(pod) {
		d.BeforeWaiting = append(d.BeforeWaiting, readBeginning{Run: runOf(d.View), Pod: pod})
	}
}

// logSources are the pods whose work is over, or is being ended, and that have printed anything.
func logSources(v decide.View) (sources []logreader.Source) {
	s := attempt.SweepOf(v)
	sources = earlierLogSources(v)
	add := func(pod *corev1.Pod, role string) {
		if pod != nil && len(podstatus.WithLogs(pod)) > 0 {
			sources = append(sources, sourceOf(v, pod, role, s.Dead(pod)))
		}
	}
	for _, pod := range slices.Concat(attempt.PastPods(v), s.Runners) {
		add(pod, v1alpha1.RoleRunner)
	}
	if !enginestate.TearingDown(v.Status) {
		add(attempt.TeardownPod(v), v1alpha1.RoleTeardown)
	}
	failed := slices.DeleteFunc(attempt.SpawnedPods(v), func(pod *corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodFailed || pod.DeletionTimestamp != nil
	})
	slices.SortFunc(failed, func(a, b *corev1.Pod) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	for _, pod := range failed[:min(len(failed), maxFailedPods)] {
		add(pod, v1alpha1.RoleSpawned)
	}
	return withRoom(v, sources)
}

// earlierLogSources are the pods of earlier attempts and tries, whose logs only the last manager may have read.
func earlierLogSources(v decide.View) (sources []logreader.Source) {
	try := ptr.Deref(v.Status.Teardown, v1alpha1.TeardownStatus{}).Try
	for _, pod := range v.Objects.Pods {
		slot, ours := runner.SlotOf(pod)
		earlier := slot.Attempt < v.Status.Attempt || slot.Attempt == v.Status.Attempt && slot.Try > 0 && slot.Try < try
		if !ours || slot.Run != v.Status.Run || !earlier || pod.DeletionTimestamp != nil || !podstatus.Dead(pod) || len(podstatus.WithLogs(pod)) == 0 {
			continue
		}
		source := logreader.Source{Pod: pod, Role: v1alpha1.RoleRunner, Attempt: slot.Attempt, Workers: attempt.WorkersIn(v, slot.Step), Dead: true}
		if slot.Try > 0 {
			source.Role = v1alpha1.RoleTeardown
		} else if slot.Step != v.Status.Step && source.Workers > 0 {
			source.Failed = hasFailed(v, pod)
		}
		sources = append(sources, source)
	}
	return sources
}

// unreadOf leaves out those that are being read as far as they can be.
func unreadOf(v decide.View, sources []logreader.Source) []logreader.Source {
	return slices.DeleteFunc(slices.Clone(sources), func(source logreader.Source) bool {
		logs := logsOf(v)[source.Pod.UID]
		return logs.Containers >= len(podstatus.WithLogs(source.Pod)) && (logs.Ending || !source.Dead)
	})
}

// logsOf is how far those of this run have been read.
func logsOf(v decide.View) map[types.UID]logreader.PodLogs {
	if seenIn(v.Snapshot).logs.Run != runOf(v) {
		return nil
	}
	return seenIn(v.Snapshot).logs.Pods
}

func anyLogs(v decide.View, are func(logreader.PodLogs) bool) bool {
	for _, logs := range logsOf(v) {
		if are(logs) {
			return true
		}
	}
	return false
}

func unsaved(logs logreader.PodLogs) bool    { return logs.Done && !logs.Saved }
func unfinished(logs logreader.PodLogs) bool { return !logs.Done }
func unlimited(logs logreader.PodLogs) bool  { return !logs.Ending }

// logsOutliveTheirPod reports whether a crash could lose a log that the record lacks.
func logsOutliveTheirPod(v decide.View) bool {
	staying := map[types.UID]*corev1.Pod{}
	for _, pod := range v.Objects.Pods {
		if pod.DeletionTimestamp == nil {
			staying[pod.UID] = pod
		}
	}
	for uid, logs := range logsOf(v) {
		if !logs.Saved && staying[uid] == nil {
			return true
		}
	}
	return false
}
