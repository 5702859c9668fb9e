//go:build e2e

package e2e

import (
	"errors"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/testing/expect"
)

func (ns *namespace) pods(opts ...client.ListOption) []corev1.Pod {
	ns.t.Helper()
	var pods corev1.PodList
	ns.must(api.List(ns.ctx, &pods, append(opts, client.InNamespace(ns.name))...))
	return pods.Items
}

func (ns *namespace) jobs() []batchv1.Job {
	ns.t.Helper()
	var jobs batchv1.JobList
	ns.must(api.List(ns.ctx, &jobs, client.InNamespace(ns.name)))
	return jobs.Items
}

func (ns *namespace) pod(name string) *corev1.Pod {
	ns.t.Helper()
	pod := &corev1.Pod{ObjectMeta: named(name)}
	ns.must(ns.read(pod))
	return pod
}

func (ns *namespace) awaitPod(name, what string, ready func(*corev1.Pod) bool) *corev1.Pod {
	ns.t.Helper()
	pod := &corev1.Pod{ObjectMeta: named(name)}
	ns.await(pod, what, func() bool { return ready(pod) })
	return pod
}

// awaitJobPod returns the name of the Job's only pod.
func (ns *namespace) awaitJobPod(job string) string {
	ns.t.Helper()
	var found []string
	expect.Eventually(ns.t, "the pod of Job "+job, func() error {
		found = names(ns.pods(client.MatchingLabels{batchv1.JobNameLabel: job}))
		return expect.That(len(found) == 1, "it has %v", found)
	})
	return found[0]
}

func (ns *namespace) awaitJobComplete(name string) {
	ns.t.Helper()
	job := &batchv1.Job{ObjectMeta: named(name)}
	ns.await(job, "to complete", func() bool { return job.Status.CompletionTime != nil })
}

// tryLogs reads the first container's.
func (ns *namespace) tryLogs(name string) (string, error) {
	pod := &corev1.Pod{ObjectMeta: named(name)}
	if err := ns.read(pod); err != nil {
		return "", err
	}
	logs, err := clientset.CoreV1().Pods(ns.name).GetLogs(name, &corev1.PodLogOptions{Container: pod.Spec.Containers[0].Name}).DoRaw(ns.ctx)
	return string(logs), err
}

func (ns *namespace) logs(pod string) string {
	ns.t.Helper()
	logs, err := ns.tryLogs(pod)
	ns.must(err)
	return logs
}

func (ns *namespace) awaitLog(pod, text string) {
	ns.t.Helper()
	expect.Eventually(ns.t, pod+" to print "+text, func() error {
		logs, err := ns.tryLogs(pod)
		return errors.Join(err, expect.That(strings.Contains(logs, text), "it printed %q", logs))
	})
}

// awaitScripts waits until the pods run and catch SIGTERM.
func (ns *namespace) awaitScripts(pods ...string) {
	ns.t.Helper()
	for _, pod := range pods {
		ns.awaitPod(pod, "to run", func(pod *corev1.Pod) bool { return pod.Status.Phase == corev1.PodRunning })
		ns.awaitLog(pod, readyLine)
	}
}

// wantNothingLeft does not wait, as the engine has just claimed that it is so.
func (ns *namespace) wantNothingLeft() {
	ns.t.Helper()
	expect.Equal(ns.t, "pods", names(ns.pods()), nil)
	expect.Equal(ns.t, "Jobs", names(ns.jobs()), nil)
	ns.wantProcesses(0)
}

// awaitNothingLeft is for what the garbage collector removes.
func (ns *namespace) awaitNothingLeft() {
	ns.t.Helper()
	expect.Eventually(ns.t, "all pods and Jobs to go", func() error {
		left := slices.Concat(names(ns.pods()), names(ns.jobs()))
		return expect.That(len(left) == 0, "%v remain", left)
	})
}

// wantRetained checks that exactly these pods remain, and that none runs.
func (ns *namespace) wantRetained(pods ...string) {
	ns.t.Helper()
	present := ns.pods()
	expect.Equal(ns.t, "pods", names(present), slices.Sorted(slices.Values(pods)))
	for _, pod := range present {
		if !podstatus.Finished(&pod) || pod.DeletionTimestamp != nil {
			ns.t.Errorf("pod %s is %s with the deletionTimestamp %v, want it finished and kept", pod.Name, pod.Status.Phase, pod.DeletionTimestamp)
		}
	}
	ns.wantProcesses(0)
}
