package follow

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/runner"
)

// podPosition orders an engine's pods. try counts a teardown's pods from 1, and is 0 for a runner's.
type podPosition struct{ run, attempt, try int32 }

func (p podPosition) compare(other podPosition) int {
	return cmp.Or(cmp.Compare(p.run, other.run), cmp.Compare(p.attempt, other.attempt), cmp.Compare(p.try, other.try))
}

// podLog is one pod's share of a run's log. It is pieced together from the pod and from
// the engine's status, since either can be seen first, and the pod may never be.
type podLog struct {
	podPosition
	// worker tells an attempt's runner pods apart. numbered is true if they are those of spec.workers.
	worker         int32
	numbered       bool
	pod, container string
	started        bool
	// startTime and finishTime are the container's, where known.
	startTime, finishTime time.Time
	// settled is true once the status has said all it will; output is what it kept.
	settled bool
	output  string
	// lifetime is done when the container writes no more.
	lifetime context.Context
	end      context.CancelFunc

	// chosen is the container that was asked for in place of the runner, once the pod has been seen.
	chosen *containerState

	// copier is nil until the one copy begins. If that fell short, err is why.
	copier *logCopier
	err    error
	shown  shownText
	// copying is true while the pod or the record is being read.
	copying bool
	// askedRecord is true once the record has been asked for the rest, and fromRecord if it had it.
	askedRecord, fromRecord bool
	done                    bool
}

// hasLog reports whether the container that is wanted has started, as far as is known.
func (l *podLog) hasLog() bool {
	if l.chosen != nil {
		return l.chosen.started
	}
	return l.started
}

func (l *podLog) settleIf(settled bool) {
	if settled {
		l.settled = true
		l.end()
	}
}

func (l *podLog) noteTimes(start, finish *metav1.Time) {
	if start != nil {
		l.startTime = start.Time
	}
	if finish != nil {
		l.finishTime = finish.Time
	}
}

// podLogs is in order of position, and then of worker.
type podLogs []*podLog

func (logs *podLogs) ensure(position podPosition, worker int32) *podLog {
	i, found := slices.BinarySearchFunc(*logs, position, func(l *podLog, position podPosition) int {
		return cmp.Or(l.compare(position), cmp.Compare(l.worker, worker))
	})
	if !found {
		lifetime, end := context.WithCancel(context.Background())
		*logs = slices.Insert(*logs, i, &podLog{podPosition: position, worker: worker, lifetime: lifetime, end: end})
	}
	return (*logs)[i]
}

// updateFromPod takes the name of a container that was chosen in place of the runner, if any.
func (logs *podLogs) updateFromPod(pod *corev1.Pod, deleted bool, chosen string) {
	slot, own := runner.SlotOf(pod)
	if !own {
		return
	}
	l, state := logs.ensure(podPosition{slot.Run, slot.Attempt, slot.Try}, slot.Worker), runner.StateOf(pod)
	l.numbered = l.numbered || slot.Try == 0 && pod.Labels[v1alpha1.LabelWorker] != ""
	l.pod, l.container, l.started = pod.Name, runner.ContainerOf(pod), l.started || state.Started
	l.noteTimes(state.StartTime, state.FinishTime)
	ended := state.ExitCode != nil
	if chosen != "" {
		l.chosen = new(containerStateOf(pod, chosen))
		ended = l.chosen.ended
	}
	if deleted || ended {
		l.end()
	}
}

// updateFromAttempt takes the one pod that an attempt names. Of several workers, its times are not that pod's.
func (logs *podLogs) updateFromAttempt(run int32, attempt v1alpha1.Attempt, numbered bool) {
	l := logs.ensure(podPosition{run, attempt.Number, 0}, enginestate.WorkerOfPod(attempt.PodName))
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
	for _, attempt := range status.Attempts {
		if attempt.PodName != "" {
			logs.updateFromAttempt(status.Run, attempt, len(status.Workers) > 0)
		}
	}
	// Also those that have no pod yet, so that the attempt's log is not over before theirs.
	for _, worker := range status.Workers {
		attempt := enginestate.LatestAttempt(status)
		l := logs.ensure(podPosition{status.Run, attempt.Number, 0}, worker.Index)
		l.pod, l.numbered, l.started = cmp.Or(worker.PodName, l.pod), true, l.started || worker.MayHaveStarted
		l.noteTimes(worker.StartTime, worker.FinishTime)
		l.settleIf(attempt.FinishTime != nil)
	}
	present := podPosition{status.Run, status.Attempt, 0}
	if teardown := status.Teardown; teardown != nil {
		present.try = teardown.Try
		if teardown.PodName != "" {
			l := logs.ensure(present, 0)
			l.pod, l.started, l.output = teardown.PodName, l.started || teardown.ExitCode != nil, teardown.Output
			l.settleIf(teardown.State != v1alpha1.TeardownRunning)
		}
	}
	for _, l := range *logs {
		l.settleIf(l.compare(present) < 0)
	}
}

// updateFromRecord adds the pods that the engine's status has forgotten.
func (logs *podLogs) updateFromRecord(record *v1alpha1.RunRecord) {
	status := v1alpha1.RunEngineStatus{Run: record.Spec.Run, Attempts: record.Status.Attempts, Workers: record.Status.Workers, Teardown: record.Status.Teardown}
	if n := len(status.Attempts); n > 0 && record.Sealed {
		status.Attempt = status.Attempts[n-1].Number
		logs.updateFromStatus(&status)
	}
	for _, log := range record.Logs {
		position := podPosition{record.Spec.Run, log.Attempt, 0}
		switch log.Role {
		case v1alpha1.RoleRunner:
		case v1alpha1.RoleTeardown:
			// Its name ends with its try.
			try, _ := strconv.ParseInt(log.Pod[strings.LastIndexByte(log.Pod, '-')+1:], 10, 32)
			position.try = max(int32(try), 1)
		default:
			continue
		}
		l := logs.ensure(position, ptr.Deref(log.Worker, 0))
		l.pod, l.started, l.numbered = log.Pod, l.started || log.Main, l.numbered || log.Worker != nil
	}
}

// closeRun notes that nothing more will be learned of a run.
func (logs *podLogs) closeRun(run int32) {
	for _, l := range *logs {
		l.settleIf(l.run == run)
	}
}

// containerState is what a pod shows of one of its containers.
type containerState struct {
	exists, started, ended bool
}

func containerStateOf(pod *corev1.Pod, name string) containerState {
	state := containerState{
		exists: slices.ContainsFunc(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers), func(c corev1.Container) bool { return c.Name == name }),
	}
	for _, status := range podstatus.Containers(pod) {
		if status.Name == name {
			state.ended = status.State.Terminated != nil
			state.started = state.ended || status.State.Running != nil || status.LastTerminationState.Terminated != nil
		}
	}
	return state
}

const maxTailLine = 1 << 10

// Tail returns the last lines of a container's log.
func Tail(ctx context.Context, pods corev1client.PodInterface, pod, container string, lines int64) (string, error) {
	stream, err := logOpener(pods, pod, container)(ctx, &corev1.PodLogOptions{Timestamps: true, TailLines: &lines})
	if err != nil {
		return "", err
	}
	defer stream.Close()
	log, err := io.ReadAll(io.LimitReader(stream, rotationSize))
	if err != nil {
		return "", err
	}
	var plain []byte
	for stamped := range bytes.Lines(log) {
		if _, line, ok := splitStamp(stamped); ok {
			plain = append(plain, line...)
		}
	}
	if len(plain) == 0 && len(log) > 0 {
		// What has no stamp is the node's own word on a log that it no longer has.
		return "", io.ErrUnexpectedEOF
	}
	return LastLines(plain, int(lines)), nil
}

// LastLines returns the beginnings of a log's last lines, each with a line break.
func LastLines(log []byte, lines int) (tail string) {
	for rest := bytes.TrimRight(log, "\n"); len(rest) > 0 && lines > 0; lines-- {
		lineBreak := bytes.LastIndexByte(rest, '\n')
		line := rest[lineBreak+1:]
		tail, rest = string(line[:min(len(line), maxTailLine)])+"\n"+tail, rest[:max(lineBreak, 0)]
	}
	return tail
}

// logOpener asks the pod for its runner container, unless that is given. What it
// returns may be called from several goroutines once one call has succeeded.
func logOpener(pods corev1client.PodInterface, name, container string) func(context.Context, *corev1.PodLogOptions) (io.ReadCloser, error) {
	return func(ctx context.Context, options *corev1.PodLogOptions) (io.ReadCloser, error) {
		if container == "" {
			pod, err := pods.Get(ctx, name, metav1.GetOptions{})
			if err != nil {
				return nil, err
			}
			container = runner.ContainerOf(pod)
		}
		options.Container = container
		return pods.GetLogs(name, options).Stream(ctx)
	}
}
