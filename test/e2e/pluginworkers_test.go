//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func askForWorkers(workers v1alpha1.WorkersSpec) func(*v1alpha1.RunEngineSpec) {
	return func(spec *v1alpha1.RunEngineSpec) { spec.Workers = &workers }
}

func TestEachWorkersLinesAndFilesComeFromItsPodAndThenFromTheRecord(t *testing.T) {
	ns := parallel(t)
	const script = `echo $RUNENGINE_WORKER > /results/sum; head -c 200000 /dev/urandom > /results/raw; seq 200; printf end`
	engine := ns.shellEngine("load", script).Spec(askForFiles).Spec(withRecord).Spec(askForWorkers(v1alpha1.WorkersSpec{Count: 5, StartTogether: true}))
	followed, fromPods, fromRecord, ofOne := t.TempDir(), t.TempDir(), t.TempDir(), t.TempDir()
	run := ns.plugin("run", "-f", ns.file(engine), "--files-to", followed)
	lines := slices.Collect(strings.Lines(run.exits(0, "Saved 10 files of 5 workers")))
	if strings.Contains(run.stderr.String(), "CreateContainerConfigError") {
		t.Errorf("the wait for the others passes for trouble:\n%s", run.stderr.String())
	}
	var plain, want string
	for line := range 200 {
		plain += fmt.Sprintln(line + 1)
	}
	for worker := range 5 {
		for line := range strings.Lines(plain + "end\n") {
			want += fmt.Sprintf("worker-%d | %s", worker, line)
		}
	}
	slices.SortStableFunc(lines, func(a, b string) int { return strings.Compare(a[:len("worker-0")], b[:len("worker-0")]) })
	expect.Equal(t, "the followed log", strings.Join(lines, ""), want)
	expect.Equal(t, "the pods' log", ns.plugin("logs", "load").exits(0), want)
	expect.Equal(t, "one pod's log", ns.plugin("logs", "load", "--worker", "3").exits(0), plain+"end")
	ns.plugin("logs", "load", "--worker", "5").exits(125, "the workers are 0 to 4")
	ns.plugin("files", "load", "--to", fromPods).exits(0, "Saved 10 files of 5 workers from their pods")

	ns.kubectl("delete", "re", "load")
	expect.Equal(t, "the record's log", ns.plugin("logs", "load").exits(0), want)
	expect.Equal(t, "one worker's in the record", ns.plugin("logs", "load", "--worker", "0").exits(0), plain+"end")
	ns.plugin("files", "load", "--to", fromRecord).exits(0, "Saved 5 files of 5 workers from record", `Of workers 0-4: Files left out: "raw" (no room`)
	ns.plugin("files", "load", "--to", ofOne, "--worker", "2").exits(0, "Saved 1 file from record")
	for _, folder := range []string{followed, fromPods, fromRecord} {
		for worker := range 5 {
			expect.Equal(t, "sum", string(ns.saved(folder, fmt.Sprintf("worker-%d/sum", worker))), fmt.Sprintln(worker))
		}
	}
	expect.Equal(t, "one worker's sum", string(ns.saved(ofOne, "sum")), "2\n")
}

func TestWorkersAreFollowedSideBySideAndAStopKeepsTheirFiles(t *testing.T) {
	ns := parallel(t)
	const script = `trap 'echo partial > /results/sum; exit 143' TERM; echo ready; while :; do sleep 0.2; done`
	out := t.TempDir()
	run := ns.plugin("run", "-f", ns.file(ns.shellEngine("load", script).Spec(askForFiles).Spec(askForWorkers(v1alpha1.WorkersSpec{Count: 2}))), "--files-to", out)
	run.shows("worker-0 | ready\n").shows("worker-1 | ready\n").signal(os.Interrupt).exits(130, "Saved 2 files of 2 workers")
	expect.Equal(t, "sum", string(ns.saved(out, "worker-1/sum")), "partial\n")

	again := t.TempDir()
	ns.plugin("restart", "load", "--files-to", again).exits(125, "--files-to goes only with --follow")
	restart := ns.plugin("restart", "load", "--follow", "--files-to", again)
	restart.shows("worker-0 | ready\n").shows("worker-1 | ready\n").signal(os.Interrupt).exits(130, "Saved 2 files of 2 workers")
	expect.Equal(t, "the restart's sum", string(ns.saved(again, "worker-0/sum")), "partial\n")
}

func TestRunExitsAsTheWorkerThatDecidedIt(t *testing.T) {
	ns := parallel(t)
	const script = `trap 'exit 0' TERM; echo I am $RUNENGINE_WORKER; [ $RUNENGINE_WORKER = 1 ] && exit 7; while :; do sleep 0.2; done`
	out := t.TempDir()
	file := ns.file(ns.shellEngine("load", script).Spec(askForWorkers(v1alpha1.WorkersSpec{Count: 2})).TerminationGracePeriod(2))
	ns.plugin("run", "-f", file, "--worker", "2").exits(125, "no worker 2")
	expect.Equal(t, "stdout", ns.plugin("run", "-f", file, "--worker", "1", "--junit", filepath.Join(out, "report.xml")).exits(7), "I am 1\n")
	expect.Contains(t, "the report", string(ns.saved(out, "report.xml")), `name="worker 0"`, `name="worker 1"`, `failures="2"`)
	expect.Contains(t, "status", ns.plugin("status", "load").exits(0), "0   Aborted", "1   RunnerFailed   7", "Of worker 1:", "--worker 1")
}

func TestRunFailsAfterATrippedGuardThoughTheRunnerExitsZero(t *testing.T) {
	ns := parallel(t)
	shared := []corev1.VolumeMount{{Name: "shared", MountPath: "/shared"}}
	engine := ns.shellEngine("chaos", `trap 'exit 0' TERM; touch /shared/broken; while :; do sleep 0.2; done`).Spec(withRecord).Pod(func(pod *corev1.PodSpec) {
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: "shared"})
		pod.Containers[0].VolumeMounts = shared
		pod.Containers = append(pod.Containers, corev1.Container{
			Name: "slo", Image: busyboxImage, VolumeMounts: shared, Command: []string{"sh", "-c", `until [ -e /shared/broken ]; do sleep 0.2; done; echo too slow; exit 1`},
		})
	}).Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Guards = []v1alpha1.Guard{{Container: "slo"}} })
	expect.Equal(t, "stdout", ns.plugin("run", "-f", ns.file(engine)).exits(125, "GuardTripped", "too slow"), "")
	expect.Contains(t, "status", ns.plugin("status", "chaos").exits(0), "slo has tripped. Its last output:", "-c slo")
	expect.Equal(t, "the guard's log", ns.plugin("logs", "chaos", "-c", "slo").exits(0), "too slow\n")
}
