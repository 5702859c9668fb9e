package record

import (
	"cmp"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/logreader"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/runner"
)

// Of a long queue, the logs of so many pods are read. Those that have failed may use up all the room.
const (
	roomForFailed  = 120
	roomForRunning = 20
	roomForOthers  = 10
)

func sourceOf(v decide.View, pod *corev1.Pod, role string, dead bool) logreader.Source {
	return logreader.Source{
		Pod: pod, Role: role, Attempt: v.Status.Attempt, Workers: enginestate.TotalWorkers(v.Status), Dead: dead,
		Failed: role == v1alpha1.RoleRunner && v.Status.Queue != nil && hasFailed(v, pod),
	}
}

func hasFailed(v decide.View, pod *corev1.Pod) bool {
	if worker := attempt.Worker(v, runner.WorkerOf(pod)); worker.PodUID == pod.UID {
		return enginestate.WorkerFailed(worker)
	}
	return !ptr.Equal(runner.WorkOf(pod).ExitCode, new(int32(0)))
}

func roomFor(source logreader.Source) int {
	switch {
	case source.Role != v1alpha1.RoleRunner:
		return math.MaxInt
	case source.Failed:
		return roomForFailed
	case !source.Dead:
		return roomForRunning
	}
	return roomForOthers
}

// logsByStep counts those that have been asked for. Each step's queue has room of its own.
func logsByStep(v decide.View) map[string]int {
	counts := map[string]int{}
	for _, logs := range logsOf(v) {
		counts[logs.Step]++
	}
	return counts
}

func stepOf(source logreader.Source) string {
	return source.Pod.Labels[v1alpha1.LabelStep]
}

// withRoom leaves out the logs that the record of a long queue has no room for.
func withRoom(v decide.View, sources []logreader.Source) []logreader.Source {
	ofLongQueue := func(source logreader.Source) bool {
		if stepOf(source) == v.Status.Step {
			return enginestate.LongQueue(v.Status)
		}
		return source.Workers > int(v.Settings.ShortQueue)
	}
	if !slices.ContainsFunc(sources, ofLongQueue) {
		return sources
	}
	slices.SortStableFunc(sources, func(a, b logreader.Source) int { return cmp.Compare(roomFor(b), roomFor(a)) })
	asked, taken := logsOf(v), logsByStep(v)
	return slices.DeleteFunc(sources, func(source logreader.Source) bool {
		if _, known := asked[source.Pod.UID]; known || !ofLongQueue(source) {
			return false
		}
		if taken[stepOf(source)] >= roomFor(source) {
			return true
		}
		taken[stepOf(source)]++
		return false
	})
}

// saveLogsOfEndedWorkers does not wait for the attempt's end, by when their pods may be gone.
func saveLogsOfEndedWorkers(d *decide.Draft) {
	if queue := d.Status.Queue; !recording(d.View) || queue == nil || queue.Total < 2 && queue.RetriesAll {
		return
	}
	s := attempt.SweepOf(d.View)
	running := func(pod *corev1.Pod) bool { return !attempt.OutcomeStored(d.View, pod) }
	var ended []logreader.Source
	for _, pod := range slices.Concat(attempt.PastPods(d.View), slices.DeleteFunc(s.Runners, running)) {
		if logsWanted(d.View, pod) {
			ended = append(ended, sourceOf(d.View, pod, v1alpha1.RoleRunner, s.Dead(pod)))
		}
	}
	moreToCome := anyLogs(d.View, func(logs logreader.PodLogs) bool { return logs.Ending && !logs.Done })
	switch unread := unreadOf(d.View, withRoom(d.View, ended)); {
	case len(unread) > 0:
		d.Read(readLogs{Run: runOf(d.View), Sources: unread})
	case anyLogs(d.View, unsaved) && !moreToCome && !failing(d.View):
		d.Write(writeOf(d.View, false))
	}
}

// logsWanted is for the pod of a worker that has ended.
func logsWanted(v decide.View, pod *corev1.Pod) bool {
	if _, asked := logsOf(v)[pod.UID]; asked {
		return true
	}
	gone := pod.DeletionTimestamp != nil && !podstatus.HasOutcomeFinalizer(pod)
	room := !enginestate.LongQueue(v.Status) || logsByStep(v)[v.Status.Step] < roomFor(sourceOf(v, pod, v1alpha1.RoleRunner, true))
	return room && !gone && len(podstatus.WithLogs(pod)) > 0
}

// logsUnsaved keeps a pod until its logs are read. One that nobody but a long queue would remove stays until they are saved.
func logsUnsaved(v decide.View, pod *corev1.Pod) bool {
	if !recording(v) || !logsWanted(v, pod) {
		return false
	}
	logs := logsOf(v)[pod.UID]
	return !logs.Done || !logs.Saved && enginestate.LongQueue(v.Status) && pod.DeletionTimestamp == nil && !hopeless(v)
}
