// Package logreader reads the logs of runs outside the passes, and keeps them until they are in a record.
package logreader

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

const (
	// poolBytes is what all logs share, beyond the little that each has to itself.
	poolBytes = 8 << 20
	// endingTime is how long a log is read once its pod is dead, gone or given up on.
	endingTime = 10 * time.Second
	// maxFirstLineStreams bounds the streams that wait for a quiet container's first output.
	maxFirstLineStreams = 256
)

// Reader holds the logs of one run for each engine.
type Reader struct {
	pods       corev1client.PodsGetter
	pool       *semaphore.Weighted
	firstLines *semaphore.Weighted

	mu   sync.Mutex
	ctx  context.Context
	wake func(types.NamespacedName)
	runs map[types.NamespacedName]*run
}

type run struct {
	snapshot.Run
	ctx    context.Context
	cancel context.CancelFunc
	// pods are in the order in which they were asked for.
	pods       []*pod
	beginnings map[instance]beginning
}

// instance is one start of a container.
type instance struct {
	pod         types.UID
	containerID string
}

type pod struct {
	uid        types.UID
	step       string
	asked      time.Time
	ending     bool
	containers map[string]*container
	inOrder    []*container
}

// container is a log. Its content is empty until it is done, and again once it is saved.
type container struct {
	open, done, saved bool
	content           record.Content
	buffer            *record.Buffer
	giveUp            context.CancelCauseFunc
}

// New returns a reader that must be started before its first use.
func New(pods corev1client.PodsGetter) *Reader {
	return &Reader{
		pods: pods, pool: semaphore.NewWeighted(poolBytes), firstLines: semaphore.NewWeighted(maxFirstLineStreams),
		runs: map[types.NamespacedName]*run{},
	}
}

// Start gives the reader its lifetime, and a way to tell an engine of its progress.
func (r *Reader) Start(ctx context.Context, wake func(types.NamespacedName)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ctx, r.wake = ctx, wake
}

// Read begins with each container that has a log and is not being read.
func (r *Reader) Read(name snapshot.Run, sources []Source) {
	r.mu.Lock()
	defer r.mu.Unlock()
	run := r.runNamed(name)
	for _, source := range sources {
		p := run.pod(source.Pod)
		for _, status := range podstatus.WithLogs(source.Pod) {
			if p.containers[status.Name] != nil {
				continue
			}
			ctx, giveUp := context.WithCancelCause(run.ctx)
			c := &container{buffer: record.NewBuffer(r.pool), giveUp: giveUp}
			p.containers[status.Name], p.inOrder = c, append(p.inOrder, c)
			if p.ending {
				c.limitTime()
			}
			s := stream{
				pods: r.pods.Pods(source.Pod.Namespace), source: source, container: status, beginning: run.beginnings[instance{source.Pod.UID, status.ContainerID}], buffer: c.buffer,
				opened: sync.OnceFunc(func() { r.update(run, func() { c.open = true }) }),
			}
			go func() {
				content := s.read(ctx)
				giveUp(nil)
				r.update(run, func() { c.finish(content, run.ctx.Err() != nil) })
			}()
		}
		if source.Dead {
			p.end()
		}
	}
}

// End limits the time for all of the run's logs.
func (r *Reader) End(name snapshot.Run) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, p := range r.runNamed(name).pods {
		p.end()
	}
}

// Progress is that of the engine's latest run that was asked for.
func (r *Reader) Progress(engine types.NamespacedName) Logs {
	r.mu.Lock()
	defer r.mu.Unlock()
	run := r.runs[engine]
	if run == nil {
		return Logs{}
	}
	progress := Logs{Run: run.Run, Pods: map[types.UID]PodLogs{}}
	for _, p := range run.pods {
		all := PodLogs{Asked: p.asked, Step: p.step, Containers: len(p.inOrder), Ending: p.ending, Open: true, Done: true, Saved: true}
		for _, c := range p.inOrder {
			all.Open, all.Done, all.Saved = all.Open && c.open, all.Done && c.done, all.Saved && c.saved
		}
		progress.Pods[p.uid] = all
	}
	return progress
}

// Unsaved returns the logs that have been read, and a function to call once they are in the record.
func (r *Reader) Unsaved(name snapshot.Run) (content record.Content, markSaved func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var taken []*container
	for _, p := range r.runNamed(name).pods {
		for _, c := range p.inOrder {
			if c.done && !c.saved {
				taken, content.Logs = append(taken, c), append(content.Logs, c.content.Logs...)
				content.Files = append(content.Files, c.content.Files...)
			}
		}
	}
	return content, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		for _, c := range taken {
			c.saved, c.content = true, record.Content{}
			c.buffer.Release()
		}
	}
}

// ReadFirstLines keeps the beginning of each running container's log, if there is a stream to spare.
func (r *Reader) ReadFirstLines(name snapshot.Run, running *corev1.Pod) {
	r.mu.Lock()
	defer r.mu.Unlock()
	run := r.runNamed(name)
	for _, status := range podstatus.WithLogs(running) {
		key := instance{running.UID, status.ContainerID}
		_, asked := run.beginnings[key]
		if asked || status.State.Running == nil || status.Name == v1alpha1.FilesContainer || !r.firstLines.TryAcquire(1) {
			continue
		}
		run.beginnings[key] = beginning{}
		go func() {
			defer r.firstLines.Release(1)
			first := readBeginning(run.ctx, r.pods.Pods(running.Namespace), running.Name, status.Name)
			r.mu.Lock()
			defer r.mu.Unlock()
			run.beginnings[key] = first
		}()
	}
}

// Forget ends the engine's streams, and drops its logs.
func (r *Reader) Forget(engine types.NamespacedName) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.forget(engine)
}

func (r *Reader) forget(engine types.NamespacedName) {
	run := r.runs[engine]
	if run == nil {
		return
	}
	run.cancel()
	delete(r.runs, engine)
	for _, p := range run.pods {
		for _, c := range p.inOrder {
			if c.done {
				c.buffer.Release()
			}
		}
	}
}

func (r *Reader) runNamed(name snapshot.Run) *run {
	if known := r.runs[name.Engine]; known == nil || known.Run != name {
		r.forget(name.Engine)
		ctx, cancel := context.WithCancel(r.ctx)
		r.runs[name.Engine] = &run{Run: name, ctx: ctx, cancel: cancel, beginnings: map[instance]beginning{}}
	}
	return r.runs[name.Engine]
}

func (r *Reader) update(run *run, change func()) {
	r.mu.Lock()
	change()
	r.mu.Unlock()
	r.wake(run.Engine)
}

func (r *run) pod(object *corev1.Pod) *pod {
	if i := slices.IndexFunc(r.pods, func(p *pod) bool { return p.uid == object.UID }); i >= 0 {
		return r.pods[i]
	}
	r.pods = append(r.pods, &pod{uid: object.UID, step: object.Labels[v1alpha1.LabelStep], asked: time.Now(), containers: map[string]*container{}})
	return r.pods[len(r.pods)-1]
}

func (p *pod) end() {
	if p.ending {
		return
	}
	p.ending = true
	for _, c := range p.inOrder {
		c.limitTime()
	}
}

func (c *container) limitTime() {
	giveUp := c.giveUp
	time.AfterFunc(endingTime, func() { giveUp(errTooSlow) })
}

// finish keeps the buffer's share of the pool for as long as the content, unless nobody wants that any more.
func (c *container) finish(content record.Content, forgotten bool) {
	c.open, c.done, c.content = true, true, content
	if forgotten {
		c.buffer.Release()
	}
}

// Source is a pod whose logs go into the record.
type Source struct {
	Pod     *corev1.Pod
	Role    string
	Attempt int32
	// Workers is how many the attempt has, or 0 without spec.workers.
	Workers int
	// Dead is true if nothing more will be printed, and Failed for a worker's pod that has.
	Dead, Failed bool
}

// Logs is how far the reading of one run's logs has come in this process, by pod.
type Logs struct {
	Run  snapshot.Run
	Pods map[types.UID]PodLogs
}

// PodLogs is how far the reading of a pod's logs has come.
type PodLogs struct {
	Asked time.Time
	// Step is the pod's, if steps have pods of their own.
	Step string
	// Containers counts those that are read.
	Containers int
	// Open is true once each has an answer, so that deleting the pod loses nothing.
	Open bool
	// Ending is true once the time for reading is limited. Done follows, and then Saved.
	Ending, Done, Saved bool
}
