package runner

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

// guarded has the guards "proxy" and "native" beside the runner.
func guarded(guards ...string) Options {
	opts := withWork()
	opts.Inputs.WorkContainers = nil
	for _, name := range guards {
		opts.Inputs.Guards = append(opts.Inputs.Guards, v1alpha1.Guard{Container: name})
	}
	return opts
}

func TestAGuardTripsOnlyWhileTheRunnerRuns(t *testing.T) {
	watching, done := story{pt.Running("proxy"), pt.Running("native")}, pt.ExitedAt("runner", 0, 10)
	slo := pt.Terminated("proxy", corev1.ContainerStateTerminated{ExitCode: 3, Message: "checking\n12% errors\n", FinishedAt: pt.At(5)})
	drained := func(second int) pt.Change {
		return pt.Condition(corev1.DisruptionTarget, corev1.ConditionTrue, "EvictionByEvictionAPI", second)
	}
	unstarted := func(reason, message string) pt.Change {
		return func(pod *corev1.Pod) {
			pod.Status.ContainerStatuses = slices.DeleteFunc(pod.Status.ContainerStatuses, func(s corev1.ContainerStatus) bool { return s.Name == "proxy" })
			pt.Waiting("proxy", reason, message)(pod)
		}
	}
	const tripped, success = v1alpha1.ReasonGuardTripped, v1alpha1.ReasonRunnerSucceeded
	for name, tc := range map[string]struct {
		story story
		want  v1alpha1.Reason
		says  string
	}{
		"all is well":                              {story: story{running}},
		"it fails":                                 {story{running, slo}, tripped, "Guard proxy in pod migrate"},
		"its output is quoted":                     {story{running, slo}, tripped, "exited with code 3. Last output: checking | 12% errors"},
		"it exits 0":                               {story{running, pt.ExitedAt("proxy", 0, 5)}, tripped, "exited with code 0"},
		"it exits before the runner starts":        {story{slo}, tripped, ""},
		"it failed before the runner succeeded":    {story{done, slo}, tripped, ""},
		"it failed before the runner failed":       {story{pt.ExitedAt("runner", 1, 10), slo}, tripped, ""},
		"it fails in the runner's last second":     {story{done, pt.ExitedAt("proxy", 1, 10)}, tripped, ""},
		"it exits 0 in the runner's last second":   {story: story{done, pt.ExitedAt("proxy", 0, 10)}, want: success},
		"it fails after the runner":                {story: story{done, pt.ExitedAt("proxy", 1, 11)}, want: success},
		"it cannot be pulled, and the runner runs": {story{running, unstarted("ErrImagePull", "no such image")}, tripped, "cannot start, and the runner has: no such image"},
		"neither has started":                      {story: story{unstarted("ErrImagePull", "")}},
		"it never started":                         {story{done, unstarted("ContainerCreating", "")}, tripped, "never started"},
		"a sidecar restarts":                       {story{running, pt.Restarted("native", 5)}, tripped, "Guard native"},
		"a sidecar restarted before the success":   {story{done, pt.Restarted("native", 5)}, tripped, "Guard native"},
		"a sidecar restarted before the start":     {story: story{running, pt.Restarted("native", 0)}},
		"a sidecar is down as the runner starts":   {story{running, pt.Restarted("native", 0), pt.Waiting("native", "CrashLoopBackOff", "")}, tripped, ""},
		"a sidecar holds the runner back":          {story: story{pt.ExitedAt("native", 1, 5)}},
		"a sidecar is stopped after the runner":    {story: story{done, pt.ExitedAt("native", 143, 10)}, want: success},
		"a deletion ends the guard first":          {story: story{running, slo, pt.Deleted(30)}, want: v1alpha1.ReasonDisrupted},
		"a deletion comes after the trip":          {story: story{running, slo, pt.Deleted(37)}, want: tripped},
		"a drain comes after the trip":             {story: story{running, slo, drained(7), pt.Deleted(30)}, want: tripped},
		"a drain comes after trip and success":     {story: story{done, slo, drained(20), pt.Deleted(30)}, want: tripped},
	} {
		t.Run(name, func(t *testing.T) {
			pod := pt.With(mustBuild(t, guarded("proxy", "native")), slices.Concat(story{pt.Bound, pt.Running("load")}, watching, tc.story)...)
			if got := Judge(Evidence{Pod: pod, EventsRead: true, Now: pt.At(60).Time}); got.Reason != tc.want || !strings.Contains(got.Message, tc.says) {
				t.Errorf("got %+v, want %q with %q", got, tc.want, tc.says)
			}
		})
	}
}

func TestGuardsStartFirstAndAreNotInTheTeardown(t *testing.T) {
	opts := guarded("proxy", "native")
	if pod := mustBuild(t, opts); !slices.Equal(namesOf(pod.Spec.Containers), []string{"proxy", "runner", "load"}) || ContainerOf(pod) != "runner" {
		t.Errorf("the containers are %v, and the runner is %s", namesOf(pod.Spec.Containers), ContainerOf(pod))
	}
	opts.Slot.Try, opts.Inputs.Teardown = 1, &v1alpha1.Teardown{}
	pod, err := BuildTeardown(opts, Ending{})
	if err != nil {
		t.Fatal(err)
	}
	if got := namesOf(slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers)); !slices.Equal(got, []string{"wait", "migrate", "runner", "load"}) {
		t.Errorf("the teardown has %v", got)
	}
}

func TestAGuardThatCannotWatchIsRefused(t *testing.T) {
	work := guarded("load")
	work.Inputs.WorkContainers = []string{"load"}
	for want, opts := range map[string]Options{
		"is the runner container": guarded("runner"), "not in the template: its containers are native,": guarded("slo"),
		"give it restartPolicy Always": guarded("wait"), "also in workContainers": work,
	} {
		if _, err := Build(opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheRunnersSignalDatesADeletionWhoseTimeWasRewritten(t *testing.T) {
	pod := pt.With(mustBuild(t, guarded("proxy")), pt.Bound, pt.Running("load"), pt.ExitedAt("proxy", 1, 5), pt.ExitedAt("runner", 0, 10), pt.Deleted(11))
	pod.DeletionGracePeriodSeconds = new(int64(0))
	for second, want := range map[int]v1alpha1.Reason{5: v1alpha1.ReasonDisrupted, 9: v1alpha1.ReasonGuardTripped} {
		killing := corev1.Event{Reason: "Killing", LastTimestamp: pt.At(second), InvolvedObject: corev1.ObjectReference{FieldPath: "spec.containers{runner}"}}
		if got := Judge(Evidence{Pod: pod, Events: []corev1.Event{killing}, EventsRead: true, Now: pt.At(60).Time}); got.Reason != want {
			t.Errorf("with a signal at second %d, got %+v, want %s", second, got, want)
		}
	}
}

func TestAWorkerWhoseNativeSidecarIsDownIsNotReady(t *testing.T) {
	pod := pt.With(mustBuild(t, guarded("native")), pt.Bound, pt.Phase(corev1.PodPending, ""), pt.Running("native"), pt.AtBarrier("runner"))
	if down := pt.With(pod, pt.ExitedAt("native", 1, 5)); !ReadyToStart(pod) || ReadyToStart(down) {
		t.Errorf("ready with it up: %t; with it down: %t", ReadyToStart(pod), ReadyToStart(down))
	}
}
