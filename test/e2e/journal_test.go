//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/types"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/testing/expect"
)

// journal holds every version of a namespace's pods in the API server's order,
// for the facts that polling could miss.
type journal struct {
	mutex   sync.Mutex
	entries []entry
}

type entry struct {
	change watch.EventType
	pod    *corev1.Pod
}

func (ns *namespace) startJournal() *journal {
	ns.t.Helper()
	pods := clientset.CoreV1().Pods(ns.name)
	empty, err := pods.List(ns.ctx, metav1.ListOptions{})
	ns.must(err)
	ctx, cancel := context.WithCancel(ns.ctx)
	ns.t.Cleanup(cancel)
	watcher, err := watchtools.NewRetryWatcherWithContext(ctx, empty.ResourceVersion, &cache.ListWatch{WatchFuncWithContext: pods.Watch})
	ns.must(err)

	j := &journal{}
	go func() {
		for event := range watcher.ResultChan() {
			if pod, ok := event.Object.(*corev1.Pod); ok {
				j.mutex.Lock()
				j.entries = append(j.entries, entry{event.Type, pod})
				j.mutex.Unlock()
			}
		}
	}()
	return j
}

func (j *journal) read() []entry {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return slices.Clone(j.entries)
}

func (j *journal) String() string {
	var lines []string
	for _, e := range j.read() {
		line := fmt.Sprintf("%-8s %s %s", e.change, e.pod.Name, e.pod.Status.Phase)
		if grace := e.pod.DeletionGracePeriodSeconds; grace != nil {
			line += fmt.Sprintf(", deleted with grace %d", *grace)
		}
		lines = append(lines, line)
	}
	return strings.Join(slices.Compact(lines), "\n")
}

// wantOneRunnerAtATime is checked after every test.
func (ns *namespace) wantOneRunnerAtATime() {
	ns.t.Helper()
	alive := map[types.UID]*corev1.Pod{}
	for _, e := range ns.journal.read() {
		if e.pod.Labels[v1alpha1.LabelRole] != v1alpha1.RoleRunner {
			continue
		}
		for _, other := range alive {
			same := func(label string) bool { return other.Labels[label] == e.pod.Labels[label] }
			coworker := same(v1alpha1.LabelRun) && same(v1alpha1.LabelAttempt) && !same(v1alpha1.LabelWorker)
			if e.change == watch.Added && same(v1alpha1.LabelEngineUID) && !coworker {
				ns.t.Errorf("runner pod %s was created while %s was alive", e.pod.Name, other.Name)
			}
		}
		alive[e.pod.UID] = e.pod
		if e.change == watch.Deleted || podstatus.Finished(e.pod) {
			delete(alive, e.pod.UID)
		}
	}
}

// wantRunnersEver counts the runner pods that the engine has had, present or gone.
func (ns *namespace) wantRunnersEver(engine *v1alpha1.RunEngine, want int) {
	ns.t.Helper()
	seen := map[string]string{}
	note := func(pod *corev1.Pod) {
		if pod.Labels[v1alpha1.LabelEngineUID] == string(engine.UID) && pod.Labels[v1alpha1.LabelRole] == v1alpha1.RoleRunner {
			seen[string(pod.UID)] = pod.Name
		}
	}
	// The journal may be behind.
	expect.Eventually(ns.t, fmt.Sprintf("%d runner pods", want), func() error {
		for _, pod := range ns.pods() {
			note(&pod)
		}
		for _, e := range ns.journal.read() {
			note(e.pod)
		}
		return expect.That(len(seen) >= want, "saw %v", seen)
	})
	if len(seen) != want {
		ns.t.Errorf("the engine has had the runner pods %v, want %d", seen, want)
	}
}

// wantGrace checks a pod's first deletion, which is the one that counts.
func (ns *namespace) wantGrace(pod string, seconds int64) {
	ns.t.Helper()
	var got int64
	expect.Eventually(ns.t, "the deletion of "+pod, func() error {
		entries := ns.journal.read()
		i := slices.IndexFunc(entries, func(e entry) bool { return e.pod.Name == pod && e.pod.DeletionTimestamp != nil })
		if i >= 0 {
			got = ptr.Deref(entries[i].pod.DeletionGracePeriodSeconds, 0)
		}
		return expect.That(i >= 0, "none was seen")
	})
	expect.Equal(ns.t, "grace period of "+pod, got, seconds)
}
