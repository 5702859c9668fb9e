package follow

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"regexp"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/pkg/runner"
)

// podPosition orders an engine's pods. try counts a teardown's pods from 1, and is 0 for a runner's.
type podPosition struct{ run, attempt, try int32 }

func (p podPosition) compare(other podPosition) int {
	return cmp.Or(cmp.Compare(p.run, other.run), cmp.Compare(p.attempt, other.attempt), cmp.Compare(p.try, other.try))
}

// podKey tells an attempt's runner pods apart.
type podKey struct {
	podPosition
	worker, retry int32
}

func keyOf(slot runner.Slot) podKey {
	return podKey{podPosition{slot.Run, slot.Attempt, slot.Try}, slot.Worker, slot.Retry}
}

var retryInPodName = regexp.MustCompile(`-r([0-9]+)$`)

// retryOfPod is the number in the name of a runner pod. A worker's first has none.
func retryOfPod(name string) int32 {
	match := retryInPodName.FindStringSubmatch(name)
	if match == nil {
		return 0
	}
	retry, _ := strconv.ParseInt(match[1], 10, 32) // No pod of the manager's has a larger one.
	return int32(retry)
}

func (k podKey) ofSameWorker(other podKey) bool {
	return k.podPosition == other.podPosition && k.worker == other.worker
}

// podLog is one pod's share of a run's log. It is pieced together from the pod and from
// the engine's status, since either can be seen first, and the pod may never be.
type podLog struct {
	podKey
	// step is empty for a teardown, and unless steps have pods of their own.
	step string
	// numbered is true for a worker's pod.
	numbered       bool
	pod, container string
	// recorded is true if a record was seen to have its log.
	started, failed, deleted, recorded bool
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

	// heading is given once, for a pod that is not its worker's first.
	heading func()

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
