package follow

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"sync"

	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/pkg/runner"
)

// FilesLog reads the log of each runner's files sidecar while the run goes on, since a pod
// may be deleted as soon as that has been written.
type FilesLog struct {
	ctx  context.Context
	pods corev1client.PodInterface
	only *int32

	mu sync.Mutex
	// latest has each worker's last pod that has started, of the last attempt of its step.
	latest map[workerOfStep]*sidecarLog
}

// SealedFiles is a sidecar's log, with the key from its pod.
type SealedFiles struct {
	Log []byte
	Key files.Key
	// These say which pod that is.
	Step                   string
	Attempt, Worker, Retry int32
}

type sidecarLog struct {
	key files.Key
	pod podKey
	// end says that the sidecar writes no more, and drop that its log is not wanted.
	end, drop context.CancelFunc
	// text may be read once copied is closed.
	text   bytes.Buffer
	copied chan struct{}
}

// NewFilesLog returns a log for Follower.OnPod. It reads until ctx is done, and of one worker if only is not nil.
func NewFilesLog(ctx context.Context, pods corev1client.PodInterface, only *int32) *FilesLog {
	return &FilesLog{ctx: ctx, pods: pods, only: only, latest: map[workerOfStep]*sidecarLog{}}
}

// Observe takes each state of the followed run's pods.
func (f *FilesLog) Observe(pod *corev1.Pod, deleted bool) {
	slot, own := runner.SlotOf(pod)
	sidecar := containerStateOf(pod, v1alpha1.FilesContainer)
	if !own || slot.Try > 0 || !sidecar.started || !runner.WorkOf(pod).Started || f.only != nil && *f.only != slot.Worker {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	key, worker := keyOf(slot), workerOfStep{stepOfRun{slot.Run, slot.Step}, slot.Worker}
	for other, log := range f.latest {
		order := log.pod.compare(key.podPosition)
		if other == worker {
			order = cmp.Or(order, cmp.Compare(log.pod.retry, key.retry))
		}
		switch {
		case other.run == worker.run && other.step != worker.step:
		case order > 0:
			return
		case order < 0:
			log.drop()
			delete(f.latest, other)
		}
	}
	if f.latest[worker] == nil {
		f.latest[worker] = f.beginCopy(pod, key)
	}
	if sidecar.ended || deleted {
		f.latest[worker].end()
	}
}

func (f *FilesLog) beginCopy(pod *corev1.Pod, key podKey) *sidecarLog {
	ctx, drop := context.WithCancel(f.ctx)
	lifetime, end := context.WithCancel(ctx)
	log := &sidecarLog{key: runner.FilesKey(pod), pod: key, end: end, drop: drop, copied: make(chan struct{})}
	copier := &logCopier{open: logOpener(f.pods, pod.Name, v1alpha1.FilesContainer), follow: true, container: lifetime}
	copier.write = func(line []byte) {
		if log.text.Len() < 2*files.MaxArchiveBytes {
			log.text.Write(line)
		}
	}
	// The archive itself tells of a gap, and of a copy that failed.
	copier.gaps.warn = func(string) {}
	go func() {
		defer close(log.copied)
		_ = copier.copy(ctx)
	}()
	return log
}

// Await returns what could be read of each runner's log in a run that has ended.
func (f *FilesLog) Await(ctx context.Context, run int32) (all []SealedFiles) {
	f.mu.Lock()
	logs := maps.Clone(f.latest)
	f.mu.Unlock()
	maps.DeleteFunc(logs, func(of workerOfStep, _ *sidecarLog) bool { return of.run != run })
	for _, log := range logs {
		log.end()
	}
	for of, log := range logs {
		select {
		case <-log.copied:
			all = append(all, SealedFiles{Log: log.text.Bytes(), Key: log.key, Step: of.step, Attempt: log.pod.attempt, Worker: of.worker, Retry: log.pod.retry})
		case <-ctx.Done():
			return nil
		}
	}
	return all
}
