package integration

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

// journal holds every version of every engine and pod in a world's namespace.
type journal struct {
	w       *world
	mu      sync.Mutex
	entries []entry
	newest  map[types.UID]entry
}

type entry struct {
	change watch.EventType
	object client.Object
}

func (e entry) String() string {
	var state string
	switch o := e.object.(type) {
	case *v1alpha1.RunEngine:
		state = fmt.Sprintf("engine %s %s gen %d/%d run %d.%d %s/%s", o.Name, o.Spec.EngineState,
			o.Status.ObservedGeneration, o.Generation, o.Status.Run, o.Status.Attempt, o.Status.Phase, o.Status.Reason)
	case *corev1.Pod:
		state = fmt.Sprintf("pod %s %s node=%s", o.Name, o.Status.Phase, o.Spec.NodeName)
	}
	return fmt.Sprintf("%d %s %s deleting=%t %v", revision(e.object), e.change, state, e.object.GetDeletionTimestamp() != nil, e.object.GetFinalizers())
}

// revision orders writes across kinds, which holds while one etcd stores them all.
func revision(object metav1.Object) uint64 {
	n, _ := strconv.ParseUint(object.GetResourceVersion(), 10, 64)
	return n
}

func journaled() []client.ObjectList {
	return []client.ObjectList{&v1alpha1.RunEngineList{}, &corev1.PodList{}}
}

func openJournal(w *world) *journal {
	w.t.Helper()
	j := &journal{w: w, newest: map[types.UID]entry{}}
	for _, list := range journaled() {
		w.must(admin.List(w.ctx, list, client.InNamespace(w.namespace)))
		go j.follow(list)
	}
	return j
}

// follow watches again whenever the server ends the watch.
func (j *journal) follow(list client.ObjectList) {
	for version := list.GetResourceVersion(); j.w.ctx.Err() == nil; {
		watcher, err := admin.Watch(j.w.ctx, list, &client.ListOptions{Namespace: j.w.namespace, Raw: &metav1.ListOptions{ResourceVersion: version}})
		if err != nil {
			continue
		}
		for event := range watcher.ResultChan() {
			if object, ok := event.Object.(client.Object); ok {
				j.add(entry{event.Type, object})
				version = object.GetResourceVersion()
			}
		}
		watcher.Stop()
	}
}

func (j *journal) add(e entry) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.entries, j.newest[e.object.GetUID()] = append(j.entries, e), e
}

// catchUp waits until the journal has what exists now.
func (j *journal) catchUp() {
	j.w.t.Helper()
	known := j.all()
	live := map[types.UID]uint64{}
	for _, list := range journaled() {
		j.w.must(admin.List(j.w.ctx, list, client.InNamespace(j.w.namespace)))
		j.w.must(meta.EachListItem(list, func(item runtime.Object) error {
			object, err := meta.Accessor(item)
			if err == nil {
				live[object.GetUID()] = revision(object)
			}
			return err
		}))
	}
	j.w.eventually("the journal to catch up", func() bool {
		j.mu.Lock()
		defer j.mu.Unlock()
		for uid, version := range live {
			if newest, ok := j.newest[uid]; !ok || revision(newest.object) < version {
				return false
			}
		}
		return !slices.ContainsFunc(known, func(e entry) bool {
			return live[e.object.GetUID()] == 0 && j.newest[e.object.GetUID()].change != watch.Deleted
		})
	})
}

// all returns the entries in the order of the writes.
func (j *journal) all() []entry {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.SortedFunc(slices.Values(j.entries), func(a, b entry) int { return cmp.Compare(revision(a.object), revision(b.object)) })
}

// latest returns the last version that an object had, or nil.
func (j *journal) latest(uid types.UID) client.Object {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.newest[uid].object
}

// runnersOf returns each runner pod that an engine has had, as it was created.
func (j *journal) runnersOf(engine types.UID) []*corev1.Pod {
	var runners []*corev1.Pod
	for _, e := range j.all() {
		if pod, ok := e.object.(*corev1.Pod); ok && e.change == watch.Added && engineOfRunner(pod) == engine {
			runners = append(runners, pod)
		}
	}
	return runners
}

func engineOfRunner(pod *corev1.Pod) types.UID {
	for _, owner := range pod.OwnerReferences {
		if owner.Kind == v1alpha1.Kind && pod.Labels[v1alpha1.LabelRole] == v1alpha1.RoleRunner {
			return owner.UID
		}
	}
	return ""
}

func (j *journal) gone(uid types.UID) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.newest[uid].change == watch.Deleted
}
