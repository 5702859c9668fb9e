package machine

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
	"github.com/runengine/runengine/pkg/runner"
)

const (
	// With saveTimeout, openPatience delays a signal or a teardown by 5 seconds at most.
	openPatience = 3 * time.Second
	// maxFailedPods is how many spawned pods' logs are read at one time.
	maxFailedPods = 10
)

// saveLogs reads the logs of the pods that a sweep may remove, and spares the pods meanwhile. A
// running pod is deleted once its streams are open, so that they bring what it prints on SIGTERM.
func saveLogs(v view) result {
	if !v.recording() {
		return result{}
	}
	sources := v.logSources()
	if unread := slices.DeleteFunc(slices.Clone(sources), v.beingRead); len(unread) > 0 {
		return needs(effect.ReadLogs{Run: v.run(), Sources: unread})
	}
	if v.sealing() || v.podsStay(sources) {
		return result{}
	}
	d := v.draft()
	for _, source := range sources {
		d.spareForLogs(source)
	}
	if v.anyLogs(unsaved) && !v.recordFailing() {
		d.write(v.recordWrite(false))
	}
	return result{}.from(d)
}

// podsStay reports whether the run is about to end with all its pods, which then keep their logs until the seal.
func (v view) podsStay(sources []snapshot.LogSource) bool {
	if v.retention() != sweep.KeepFinished || enginestate.TeardownDue(v.status) || v.tearingDown() || v.logsOutliveTheirPod() {
		return false
	}
	alive := func(source snapshot.LogSource) bool { return !source.Dead }
	deletes := func(operation cleanup.Operation) bool { return operation.Action == cleanup.Delete }
	return !slices.ContainsFunc(sources, alive) && !slices.ContainsFunc(v.sweepKeeping(sweep.KeepFinished).Operations, deletes)
}

func (d *decision) spareForLogs(source snapshot.LogSource) {
	logs := d.logs()[source.Pod.UID]
	patience := logs.Asked.Add(openPatience)
	teardownWaits := enginestate.TeardownDue(d.status) || d.tearingDown()
	switch {
	case !logs.Open && !d.reached(patience):
		// All are spared, since deleting a Job or the runner takes other pods along.
		d.spareAll = true
		d.wakeAt(patience)
	case source.Dead && !logs.Saved && !d.recordFailing() && (!teardownWaits || !d.reached(patience)):
		d.spared = append(d.spared, source.Pod.UID)
		d.wakeAt(patience)
	}
}

// logSources are the pods whose work is over, or is being ended, and that have printed anything.
func (v view) logSources() (sources []snapshot.LogSource) {
	s := v.sweep()
	sources = v.earlierLogSources()
	add := func(pod *corev1.Pod, role string) {
		if pod != nil && len(podstatus.WithLogs(pod)) > 0 {
			sources = append(sources, snapshot.LogSource{Pod: pod, Role: role, Attempt: v.status.Attempt, Workers: len(v.status.Workers), Dead: s.Dead(pod)})
		}
	}
	for _, pod := range s.Runners {
		add(pod, v1alpha1.RoleRunner)
	}
	if !v.tearingDown() {
		add(v.teardownPod(), v1alpha1.RoleTeardown)
	}
	failed := slices.DeleteFunc(v.spawnedPods(), func(pod *corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodFailed || pod.DeletionTimestamp != nil
	})
	slices.SortFunc(failed, func(a, b *corev1.Pod) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	for _, pod := range failed[:min(len(failed), maxFailedPods)] {
		add(pod, v1alpha1.RoleSpawned)
	}
	return sources
}

// earlierLogSources are the pods of earlier attempts and tries, whose logs only the last manager may have read.
func (v view) earlierLogSources() (sources []snapshot.LogSource) {
	try := ptr.Deref(v.status.Teardown, v1alpha1.TeardownStatus{}).Try
	for _, pod := range v.Objects.Pods {
		origin, ours := runner.OriginOf(pod)
		earlier := origin.Attempt < v.status.Attempt || origin.Attempt == v.status.Attempt && origin.Try > 0 && origin.Try < try
		if !ours || origin.Run != v.status.Run || !earlier || pod.DeletionTimestamp != nil || !podstatus.Dead(pod) || len(podstatus.WithLogs(pod)) == 0 {
			continue
		}
		source := snapshot.LogSource{Pod: pod, Role: v1alpha1.RoleRunner, Attempt: origin.Attempt, Workers: len(v.status.Workers), Dead: true}
		if origin.Try > 0 {
			source.Role = v1alpha1.RoleTeardown
		}
		sources = append(sources, source)
	}
	return sources
}

func (v view) beingRead(source snapshot.LogSource) bool {
	logs := v.logs()[source.Pod.UID]
	return logs.Containers >= len(podstatus.WithLogs(source.Pod)) && (logs.Ending || !source.Dead)
}

// readFirstLines is for a pod that is still at work.
func (d *decision) readFirstLines(pod *corev1.Pod) {
	if d.recording() && podstatus.AnyRunning(pod) {
		d.whenIdle = append(d.whenIdle, effect.ReadFirstLines{Run: d.run(), Pod: pod})
	}
}
