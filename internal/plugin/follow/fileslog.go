package follow

import (
	"bytes"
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
	// latest has the workers of the last attempt that has started, which is at position.
	latest   map[int32]*sidecarLog
	position podPosition
}

// SealedFiles is a sidecar's log, with the key from its pod.
type SealedFiles struct {
	Log []byte
	Key files.Key
	// Retry says which of its worker's pods that is.
	Retry int32
}

type sidecarLog struct {
	key   files.Key
	retry int32
	// end says that the sidecar writes no more, and drop that its log is not wanted.
	end, drop context.CancelFunc
	// text may be read once copied is closed.
	text   bytes.Buffer
	copied chan struct{}
}

// NewFilesLog returns a log for Follower.OnPod. It reads until ctx is done, and of one worker if only is not nil.
func NewFilesLog(ctx context.Context, pods corev1client.PodInterface, only *int32) *FilesLog {
	return &FilesLog{ctx: ctx, pods: pods, only: only, latest: map[int32]*sidecarLog{}}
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
	switch position := (podPosition{slot.Run, slot.Attempt, 0}); f.position.compare(position) {
	case 1:
		return
	case -1:
		for _, log := range f.latest {
			log.drop()
		}
		f.latest, f.position = map[int32]*sidecarLog{}, position
	}
	switch known := f.latest[slot.Worker]; {
	case known == nil:
		f.latest[slot.Worker] = f.beginCopy(pod, slot.Retry)
	case known.retry < slot.Retry:
		known.drop()
		f.latest[slot.Worker] = f.beginCopy(pod, slot.Retry)
	case known.retry > slot.Retry:
		return
	}
	if sidecar.ended || deleted {
		f.latest[slot.Worker].end()
	}
}

func (f *FilesLog) beginCopy(pod *corev1.Pod, retry int32) *sidecarLog {
	ctx, drop := context.WithCancel(f.ctx)
	lifetime, end := context.WithCancel(ctx)
	log := &sidecarLog{key: runner.FilesKey(pod), retry: retry, end: end, drop: drop, copied: make(chan struct{})}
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

// Await returns what could be read of each worker's log in a run that has ended, and the attempt that they are of.
func (f *FilesLog) Await(ctx context.Context, run int32) (texts map[int32]SealedFiles, attempt int32) {
	f.mu.Lock()
	logs, position := maps.Clone(f.latest), f.position
	f.mu.Unlock()
	if position.run != run {
		return nil, 0
	}
	for _, log := range logs {
		log.end()
	}
	texts = map[int32]SealedFiles{}
	for worker, log := range logs {
		select {
		case <-log.copied:
			texts[worker] = SealedFiles{log.text.Bytes(), log.key, log.retry}
		case <-ctx.Done():
			return nil, 0
		}
	}
	return texts, position.attempt
}
