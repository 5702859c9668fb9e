package attempt_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
)

func withMigration(s *st.Spec) {
	s.Template.Spec.InitContainers = []corev1.Container{{Name: "migrate", Image: "image"}}
}

func withLoader(s *st.Spec) {
	s.Template.Spec.Containers = append(s.Template.Spec.Containers, corev1.Container{Name: "load", Image: "image"})
	s.WorkContainers = []string{"load"}
}

// migrating is a scene whose init container has been seen running.
func migrating(t *testing.T, edits ...func(*st.Spec)) *st.Scene {
	sc := st.New(t, append(edits, withMigration)...)
	sc.Pass()
	sc.At(6).Pod(pt.Running("migrate"), pt.Waiting("runner", "PodInitializing", "")).Pass()
	return sc
}

// dieInInit carries out a deletion, and lets the manager see each step.
func dieInInit(sc *st.Scene) *st.Scene {
	sc.Pass()
	sc.Pod(pt.ExitedAt("migrate", 0, sc.Second), pt.Phase(corev1.PodFailed, ""), pt.Readiness(pt.At(sc.Second))).Pass()
	sc.Gone().Pass()
	return sc
}

func TestAStartedInitContainerIsRepeatedOnlyIfAsked(t *testing.T) {
	for name, end := range map[string]func(*st.Scene){
		"deletion": func(sc *st.Scene) { dieInInit(sc.Pod(pt.Deleted(40))) },
		"eviction": func(sc *st.Scene) {
			dieInInit(sc.Pod(pt.Condition(corev1.DisruptionTarget, corev1.ConditionTrue, "EvictionByEvictionAPI", 6), pt.Deleted(40)))
		},
		"node pressure": func(sc *st.Scene) {
			sc.Pod(pt.ExitedAt("migrate", 143, 6), pt.Phase(corev1.PodFailed, "Evicted"), pt.Readiness(pt.At(6))).Pass()
		},
		"a refusal after the kubelet's restart": func(sc *st.Scene) {
			refuse(sc.Pod(func(pod *corev1.Pod) { pod.Status = corev1.PodStatus{} })).Pass()
		},
		"a pod check": func(sc *st.Scene) {
			sc.Pod(pt.ExitedAt("migrate", 0, 6), pt.Waiting("runner", "CreateContainerError", "")).Pass()
			dieInInit(sc.At(306))
		},
	} {
		t.Run(name, func(t *testing.T) {
			sc := migrating(t)
			end(sc)
			if sc.Status().Phase != v1alpha1.PhaseFailed || !sc.Status().MayHaveStarted || sc.Status().Attempts[0].MayHaveStarted {
				t.Errorf("by default: %+v", sc.Status())
			}
			sc.Says("not retried, because init container migrate had started. If that is safe to repeat, set retry.repeatInit")

			for want, edit := range map[v1alpha1.RetryStatus]func(*st.Spec){{StartLimit: 1}: st.RepeatInit(true), {Limit: 1}: st.RetryLimit(1)} {
				sc := migrating(t, edit)
				end(sc)
				if sc.Status().Attempt != 2 || sc.Status().Retries != want {
					t.Errorf("want a retry that spends %+v: %+v", want, sc.Status())
				}
			}
		})
	}
}

func TestAnInitContainerThatNeverStartedCostsOnlyAStart(t *testing.T) {
	sc := st.New(t, withMigration)
	sc.Pass()
	refuse(sc).Expect("Initialized/BackingOff, release 1-1")
}

func TestAnInitContainerOnALostNodeIsNotRepeatedEvenWithRepeatInit(t *testing.T) {
	sc := migrating(t, st.RepeatInit(true))
	sc.Pod(pt.Condition(corev1.DisruptionTarget, corev1.ConditionTrue, "DeletionByPodGC", 6), pt.Phase(corev1.PodFailed, ""), pt.Deleted(6)).Pass()
	sc.Gone().Expect("Failed/RunnerLost, remove finalizer")
	sc.Says("migrate had started, and the runner may have. If both are safe to repeat, raise retry.limit")
}

func TestAnInitContainerWhoseChildRanOutOfMemoryFailsAPodThatStaysPending(t *testing.T) {
	sc := migrating(t).Pod(pt.Exited("migrate", 0, "OOMKilled", ""))
	sc.Pass()
	sc.At(16).Expect("Finalizing/InitFailed, delete 1-1, Finalizing/InitFailed")
	sc.Says("Init container migrate in pod " + sc.LastPodName + " exited 0, but one of its processes ran out of memory")

	// The kubelet went on before it knew.
	migrating(t).Pod(pt.Exited("migrate", 0, "OOMKilled", ""), pt.Running("runner")).Expect("Running/RunnerStarted")
}

func TestAnInitContainerIsWorkForEditsAndTeardowns(t *testing.T) {
	sc := migrating(t).Edit(st.Image("edited"))
	sc.Expect("Initialized/PodPending")

	skipMigration := func(s *st.Spec) { s.Cleanup.Teardown.SkipContainers = []string{"migrate"} }
	sc = dieInInit(migrating(t, st.WithTeardown, skipMigration).Set(v1alpha1.EngineStateStop))
	if !strings.HasSuffix(sc.LastPodName, "teardown-1") {
		t.Errorf("after a stop, the last pod is %s", sc.LastPodName)
	}

	sc = dieInInit(migrating(t).Pod(pt.Deleted(40)))
	sc.Edit(st.Image("edited")).Expect("Failed/Disrupted")
}

func TestAnInitContainerThatMayRepeatIsNoWork(t *testing.T) {
	sc := dieInInit(migrating(t, st.RepeatInit(true)).Edit(st.Image("edited")))
	if status := sc.Status(); status.Attempt != 2 || status.Retries != (v1alpha1.RetryStatus{}) || sc.LastPod().Spec.Containers[0].Image != "edited" {
		t.Errorf("after an edit: %+v", status)
	}

	sc = dieInInit(migrating(t, st.WithTeardown, st.RepeatInit(true)).Set(v1alpha1.EngineStateStop))
	if status := sc.Status(); status.Phase != v1alpha1.PhaseStopped || status.Teardown != nil {
		t.Errorf("after a stop: %+v", status)
	}
}

func TestTurningRepeatInitOffWithdrawsARetry(t *testing.T) {
	sc := dieInInit(migrating(t, st.RepeatInit(true)).Pod(pt.Deleted(40)))
	sc.Edit(st.RepeatInit(false)).Expect("Failed/Disrupted, remove finalizer")
	sc.Says("The retry was withdrawn.")
}

func TestARunWaitsForItsWorkContainers(t *testing.T) {
	sc := st.Started(t, withLoader)
	sc.Pod(pt.Running("load"), pt.Exited("runner", 0, "", "")).Expect("Running/RunnerStarted")
	sc.Says("Part of the work has ended in pod " + sc.LastPodName + " on node node-1. The run waits for these containers: load.")
	sc.Pod(pt.ExitedAt("load", 0, 20), pt.Phase(corev1.PodSucceeded, "")).Expect("Completed/RunnerSucceeded, release 1-1, remove finalizer")
}

func TestAFailedWorkContainerStopsTheRunnerAndGivesTheExitCode(t *testing.T) {
	sc := st.Started(t, withLoader, st.RetryLimit(1, v1alpha1.RetryRule{ExitCodes: []int32{75}}))
	if writes := sc.Pod(pt.Exited("load", 75, "Error", "busy")).Pass(); !strings.HasPrefix(writes, "Finalizing/RunnerFailed, halt 1-1") {
		t.Errorf("writes: %s", writes)
	}
	sc.Pod(pt.Exited("runner", 143, "Error", "stopped"), pt.Phase(corev1.PodFailed, "DeadlineExceeded")).Pass()
	if status := sc.Status(); status.Attempt != 2 || *status.Attempts[0].ExitCode != 75 || status.Attempts[0].Output != "busy" {
		t.Errorf("status: %+v", status)
	}
}

func TestTheRunnersReportIsReadWhenAWorkContainerFails(t *testing.T) {
	sc := st.Started(t, withLoader, st.WithTeardown)
	sc.Pod(pt.Exited("runner", 0, "", st.ChangedCart), pt.Exited("load", 1, "Error", "busy"), pt.Phase(corev1.PodFailed, "")).Pass()
	if got := sc.Variable(v1alpha1.EnvChangedTargets); !strings.Contains(got, "cart") || len(sc.LastPod().Spec.Containers) != 1 {
		t.Errorf("the teardown is told %s, and has %d containers", got, len(sc.LastPod().Spec.Containers))
	}

	sc = st.Started(t, withLoader)
	sc.Pod(pt.Exited("runner", 0, "", `{"kind":"RunReport","steps":3}`), pt.Exited("load", 1, "Error", ""), pt.Phase(corev1.PodFailed, "")).Pass()
	sc.Says("exited with code 0 and left a report that is not valid")
}

func TestAWorkContainerThatStartedAloneIsNotRepeated(t *testing.T) {
	sc := st.New(t, withLoader)
	sc.Pass()
	sc.Pod(pt.Waiting("runner", "CreateContainerError", ""), pt.Started("load", pt.At(1))).Expect("Running/RunnerStarted")
	sc.At(300).Pass()
	sc.Pod(pt.ExitedAt("load", 143, 300)).DieUnstarted().Pass()
	sc.Gone().Expect("Failed/PodCheckFailed, remove finalizer")
}

func TestWorkContainersAreAnInput(t *testing.T) {
	sc := st.New(t, withLoader, func(s *st.Spec) { s.WorkContainers = []string{"lod"} })
	sc.Expect("Failed/InvalidSpec")
	sc.Says(`workContainers has "lod", which is not in the template: choose from runner, load`)
	sc.Edit(func(s *st.Spec) { s.WorkContainers = []string{"load"} }).Expect("add finalizer, Initialized/PodPending, create 2-1")

	// A run that has started keeps those that it had.
	sc = st.Started(t, withLoader, st.OnSpecChange).Edit(func(s *st.Spec) { s.WorkContainers = nil })
	sc.Pod(pt.Running("load"), pt.Exited("runner", 0, "", "")).Expect("Running/RunnerStarted")
	sc.Pod(pt.ExitedAt("load", 0, 20), pt.Phase(corev1.PodSucceeded, "")).Pass()
	sc.Gone().Pass()
	if sc.Status().Run != 2 {
		t.Errorf("no rerun: %+v", sc.Status())
	}
}
