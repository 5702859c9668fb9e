package machine

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

// This file is for the workers that have ended while others go on.

// outcomeStored reports whether nothing that is done to the pod can change its worker's outcome any more.
func (v view) outcomeStored(pod *corev1.Pod) bool {
	return slices.ContainsFunc(v.Engine.Status.Workers, func(worker v1alpha1.WorkerStatus) bool { return worker.PodUID == pod.UID && worker.Reason != "" })
}

// stopEndedWorkers leaves nothing of theirs to run unguarded, or to hold room that another worker waits for.
func (d *decision) stopEndedWorkers() {
	s := d.sweep()
	for _, pod := range s.Runners {
		if d.outcomeStored(pod) && !s.Dead(pod) && pod.DeletionTimestamp == nil {
			d.cleanUp(s.HaltOrRemoval(pod))
			d.wakeAt(timing.Termination.NextCheck(pod.CreationTimestamp.Time, d.now))
		}
	}
}

// saveLogsOfEndedWorkers does not wait for the attempt's end, by when a drain may have taken their pods.
func (d *decision) saveLogsOfEndedWorkers() {
	if !d.recording() || len(d.status.Workers) < 2 {
		return
	}
	unread := slices.DeleteFunc(d.logSources(), func(source snapshot.LogSource) bool { return !d.outcomeStored(source.Pod) || d.beingRead(source) })
	moreToCome := d.anyLogs(func(logs snapshot.PodLogs) bool { return logs.Ending && !logs.Done })
	switch {
	case len(unread) > 0:
		d.read(effect.ReadLogs{Run: d.run(), Sources: unread})
	case d.anyLogs(unsaved) && !moreToCome && !d.recordFailing():
		d.write(d.recordWrite(false))
	}
}

// mayLeaveEarly is for a worker's pod that is deleted, as by a drain, which waits for it. One that
// has left a change stays, or another worker's report could hide that.
func (v view) mayLeaveEarly(pod *corev1.Pod) bool {
	logsRead := !v.recording() || len(podstatus.WithLogs(pod)) == 0 || v.logs()[pod.UID].Done
	return pod.DeletionTimestamp != nil && v.status.Phase == v1alpha1.PhaseRunning && v.attempt().MayHaveStarted && v.sweep().Dead(pod) &&
		v.outcomeStored(pod) && logsRead && len(v.readReports([]*corev1.Pod{pod}, nil).Open().Targets) == 0
}
