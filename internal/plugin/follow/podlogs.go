package follow

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/pkg/runner"
)

// podLogs is what is known of an engine's pods.
type podLogs struct {
	// all is in order of position, worker and retry.
	all    []*podLog
	values map[workerOfStep]string
	// attempts has only the steps with pods of their own.
	attempts map[stepOfRun]describe.AttemptRange
	// long has those that are known to be long queues. Their logs leave all when they are over, and stay out.
	long      sets.Set[stepOfRun]
	forgotten sets.Set[podKey]
	// growing is the attempt whose queue may yet start more pods, if any.
	growing podPosition
}

type workerOfStep struct {
	stepOfRun
	worker int32
}

// isOfLongQueue is true for the pods that are too many to follow all, and that the manager removes as it goes.
func (logs *podLogs) isOfLongQueue(l *podLog) bool {
	return l.try == 0 && logs.long.Has(l.stepOfRun())
}

// valueOf is as a status has it. It is empty for a worker that has none, or until that is known.
func (logs *podLogs) valueOf(l *podLog) string {
	return logs.values[workerOfStep{l.stepOfRun(), l.worker}]
}

func (logs *podLogs) noteValue(of workerOfStep, value string) {
	if logs.values == nil {
		logs.values = map[workerOfStep]string{}
	}
	if value != "" {
		logs.values[of] = value
	}
}

func (logs *podLogs) ensure(key podKey) *podLog {
	i, found := slices.BinarySearchFunc(logs.all, key, func(l *podLog, key podKey) int {
		return cmp.Or(l.compare(key.podPosition), cmp.Compare(l.worker, key.worker), cmp.Compare(l.retry, key.retry))
	})
	if found {
		return logs.all[i]
	}
	l := &podLog{podKey: key}
	l.lifetime, l.end = context.WithCancel(context.Background())
	if logs.forgotten.Has(key) {
		return l
	}
	// A worker gets a pod only when its last is dead.
	if i > 0 {
		logs.all[i-1].settleIf(logs.all[i-1].ofSameWorker(key))
	}
	l.settleIf(i < len(logs.all) && logs.all[i].ofSameWorker(key))
	logs.all = slices.Insert(logs.all, i, l)
	return l
}

// forget drops the logs of a long queue that are over, so that the work for each event does not grow with the queue.
func (logs *podLogs) forget(over func(*podLog) bool) {
	if logs.forgotten == nil {
		logs.forgotten = sets.New[podKey]()
	}
	logs.all = slices.DeleteFunc(logs.all, func(l *podLog) bool {
		if !logs.isOfLongQueue(l) || !over(l) {
			return false
		}
		logs.forgotten.Insert(l.podKey)
		return true
	})
}

// updateFromPod takes the name of a container that was chosen in place of the runner, if any.
func (logs *podLogs) updateFromPod(pod *corev1.Pod, deleted bool, chosen string) {
	slot, own := runner.SlotOf(pod)
	if !own {
		return
	}
	l, state := logs.ensure(keyOf(slot)), runner.StateOf(pod)
	logs.noteStep(l, slot.Step)
	l.numbered = l.numbered || slot.Try == 0 && pod.Labels[v1alpha1.LabelWorker] != ""
	l.pod, l.container, l.started = pod.Name, runner.ContainerOf(pod), l.started || state.Started
	l.failed, l.deleted = l.failed || ptr.Deref(state.ExitCode, 0) != 0, deleted
	l.noteTimes(state.StartTime, state.FinishTime)
	if l.numbered {
		logs.noteValue(workerOfStep{l.stepOfRun(), l.worker}, valueIn(pod))
	}
	ended := state.ExitCode != nil
	if chosen != "" {
		l.chosen = new(containerStateOf(pod, chosen))
		ended = l.chosen.ended
	}
	if deleted || ended {
		l.end()
	}
	l.settleIf(deleted && logs.isOfLongQueue(l))
}

// valueIn undoes the escape that keeps the kubelet from expanding a value.
func valueIn(pod *corev1.Pod) string {
	for _, container := range pod.Spec.Containers {
		if i := slices.IndexFunc(container.Env, func(v corev1.EnvVar) bool { return v.Name == v1alpha1.EnvValue }); i >= 0 {
			return describe.ValueAsListed(strings.ReplaceAll(container.Env[i].Value, "$$", "$"))
		}
	}
	return ""
}

// updateFromAttempt takes the one pod that an attempt names. Of several workers, its times are not that pod's.
func (logs *podLogs) updateFromAttempt(run int32, attempt v1alpha1.Attempt, numbered bool) {
	l := logs.ensure(podKey{podPosition{run, attempt.Number, 0}, enginestate.WorkerOfPod(attempt.PodName), retryOfPod(attempt.PodName)})
	logs.noteStep(l, attempt.Step)
	l.pod, l.numbered = attempt.PodName, l.numbered || numbered
	l.started = l.started || attempt.MayHaveStarted && (!numbered || attempt.ExitCode != nil)
	if attempt.Reason != v1alpha1.ReasonGuardTripped {
		l.output = attempt.Output
	}
	if !numbered {
		l.noteTimes(attempt.StartTime, attempt.FinishTime)
	}
	l.settleIf(attempt.FinishTime != nil)
}

func (logs *podLogs) updateFromStatus(status *v1alpha1.RunEngineStatus) {
	logs.updateFromSteps(status)
	queue := enginestate.QueueOf(status)
	for _, attempt := range status.Attempts {
		if attempt.PodName != "" {
			logs.updateFromAttempt(status.Run, attempt, attempt.Step == status.Step && queue != nil || describe.WorkersOfStep(status, attempt.Step) > 0)
		}
	}
	logs.growing = podPosition{}
	if queue != nil {
		logs.updateFromQueue(status, queue)
	}
	present := podPosition{status.Run, status.Attempt, 0}
	if teardown := status.Teardown; teardown != nil {
		present.try = teardown.Try
		if teardown.PodName != "" {
			l := logs.ensure(podKey{podPosition: present})
			l.pod, l.started, l.output = teardown.PodName, l.started || teardown.ExitCode != nil, teardown.Output
			l.settleIf(teardown.State != v1alpha1.TeardownRunning)
		}
	}
	for _, l := range logs.all {
		l.settleIf(l.compare(present) < 0)
	}
}

func (logs *podLogs) updateFromQueue(status *v1alpha1.RunEngineStatus, queue *v1alpha1.QueueStatus) {
	attempt := enginestate.LatestAttempt(status)
	position, over := podPosition{status.Run, attempt.Number, 0}, attempt.FinishTime != nil
	if !over {
		logs.growing = position
	}
	// Also those that have no pod yet, so that the attempt's log is not over before theirs.
	for _, worker := range status.Workers {
		l := logs.ensure(podKey{position, worker.Index, worker.Retry})
		logs.noteStep(l, attempt.Step)
		l.pod, l.numbered, l.started = cmp.Or(worker.PodName, l.pod), true, l.started || worker.MayHaveStarted
		l.failed = l.failed || enginestate.WorkerFailed(worker)
		l.noteTimes(worker.StartTime, worker.FinishTime)
		logs.noteValue(workerOfStep{l.stepOfRun(), l.worker}, worker.Value)
	}
	ended := indexes.Parse(queue.SucceededIndexes).With(indexes.Parse(queue.FailedIndexes))
	for _, l := range logs.all {
		// A short queue waits for the attempt's output, in case the pod is gone.
		l.settleIf(l.podPosition == position && (over || queue.Long && ended.Has(l.worker)))
	}
}

// updateFromRecord adds the pods that the engine's status has forgotten.
func (logs *podLogs) updateFromRecord(record *v1alpha1.RunRecord) {
	status := describe.StatusInRecord(record)
	if len(status.Attempts) > 0 && record.Sealed {
		logs.updateFromStatus(status)
	}
	logs.updateFromSteps(status)
	for _, log := range record.Logs {
		key := podKey{podPosition{record.Spec.Run, log.Attempt, 0}, ptr.Deref(log.Worker, 0), retryOfPod(log.Pod)}
		switch log.Role {
		case v1alpha1.RoleRunner:
		case v1alpha1.RoleTeardown:
			// Its name ends with its try.
			try, _ := strconv.ParseInt(log.Pod[strings.LastIndexByte(log.Pod, '-')+1:], 10, 32)
			key.try = max(int32(try), 1)
		default:
			continue
		}
		l := logs.ensure(key)
		logs.noteStep(l, log.Step)
		l.pod, l.started, l.numbered = log.Pod, l.started || log.Main, l.numbered || log.Worker != nil
		l.failed, l.recorded = l.failed || log.Failed, true
	}
}

// closeRun notes that nothing more will be learned of a run.
func (logs *podLogs) closeRun(run int32) {
	for _, l := range logs.all {
		l.settleIf(l.run == run)
	}
}
