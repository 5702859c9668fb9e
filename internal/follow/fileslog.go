package follow

import (
	"bytes"
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/watch"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
	"github.com/runengine/runengine/pkg/runner"
)

// FilesLog reads the log of the files sidecar while the run goes on, since the pod
// may be deleted as soon as that has been written.
type FilesLog struct {
	ctx  context.Context
	pods corev1client.PodInterface

	mu sync.Mutex
	// latest is that of the last runner that has started.
	latest *sidecarLog
}

type sidecarLog struct {
	podPosition
	// end says that the sidecar writes no more, and drop that its log is not wanted.
	end, drop context.CancelFunc
	// text may be read once copied is closed.
	text   bytes.Buffer
	copied chan struct{}
}

// NewFilesLog returns a log for Follower.OnPod. It reads until ctx is done.
func NewFilesLog(ctx context.Context, pods corev1client.PodInterface) *FilesLog {
	return &FilesLog{ctx: ctx, pods: pods}
}

// Observe takes each state of the followed run's pods.
func (f *FilesLog) Observe(event watch.Event) {
	pod, exists := event.Object.(*corev1.Pod)
	if !exists {
		return
	}
	origin, own := runner.OriginOf(pod)
	sidecar := containerStateOf(pod, v1alpha1.FilesContainer)
	if !own || origin.Try > 0 || !sidecar.started || !runner.WorkOf(pod).Started {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	position := podPosition{origin.Run, origin.Attempt, 0}
	if f.latest == nil || f.latest.compare(position) < 0 {
		if f.latest != nil {
			f.latest.drop()
		}
		f.latest = f.beginCopy(pod.Name, position)
	}
	if f.latest.podPosition == position && (sidecar.ended || event.Type == watch.Deleted) {
		f.latest.end()
	}
}

func (f *FilesLog) beginCopy(pod string, position podPosition) *sidecarLog {
	ctx, drop := context.WithCancel(f.ctx)
	lifetime, end := context.WithCancel(ctx)
	log := &sidecarLog{podPosition: position, end: end, drop: drop, copied: make(chan struct{})}
	copier := &logCopier{open: logOpener(f.pods, pod, v1alpha1.FilesContainer), follow: true, container: lifetime}
	copier.write = func(line []byte) {
		if log.text.Len() < 2*files.MaxArchiveBytes {
			log.text.Write(line)
		}
	}
	// The archive's checksum tells of a gap, and of a copy that failed.
	copier.gaps.warn = func(string) {}
	go func() {
		defer close(log.copied)
		_ = copier.copy(ctx)
	}()
	return log
}

// Await returns what could be read of the log of a run that has ended, and the attempt that it is of.
func (f *FilesLog) Await(ctx context.Context, run int32) (text []byte, attempt int32) {
	f.mu.Lock()
	log := f.latest
	f.mu.Unlock()
	if log == nil || log.run != run {
		return nil, 0
	}
	log.end()
	select {
	case <-log.copied:
		return log.text.Bytes(), log.attempt
	case <-ctx.Done():
		return nil, 0
	}
}
