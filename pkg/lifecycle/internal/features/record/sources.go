package record

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/logreader"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// This file says whose logs are to be read, and how far that has come.

// logSources are the pods whose work is over, or is being ended, and that have printed anything.
func logSources(v decide.View) (sources []logreader.Source) {
	s := attempt.SweepOf(v)
	sources = earlierLogSources(v)
	add := func(pod *corev1.Pod, role string) {
		if pod != nil && len(podstatus.WithLogs(pod)) > 0 {
			sources = append(sources, logreader.Source{Pod: pod, Role: role, Attempt: v.Status.Attempt, Workers: len(v.Status.Workers), Dead: s.Dead(pod)})
		}
	}
	for _, pod := range s.Runners {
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
	return sources
}

// earlierLogSources are the pods of earlier attempts and tries, whose logs only the last manager may have read.
func earlierLogSources(v decide.View) (sources []logreader.Source) {
	try := ptr.Deref(v.Status.Teardown, v1alpha1.TeardownStatus{}).Try
	for _, pod := range v.Objects.Pods {
		origin, ours := runner.OriginOf(pod)
		earlier := origin.Attempt < v.Status.Attempt || origin.Attempt == v.Status.Attempt && origin.Try > 0 && origin.Try < try
		if !ours || origin.Run != v.Status.Run || !earlier || pod.DeletionTimestamp != nil || !podstatus.Dead(pod) || len(podstatus.WithLogs(pod)) == 0 {
			continue
		}
		source := logreader.Source{Pod: pod, Role: v1alpha1.RoleRunner, Attempt: origin.Attempt, Workers: len(v.Status.Workers), Dead: true}
		if origin.Try > 0 {
			source.Role = v1alpha1.RoleTeardown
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
