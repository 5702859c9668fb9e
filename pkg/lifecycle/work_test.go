package lifecycle

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func withMigration(s *spec) {
	s.Template.Spec.InitContainers = []corev1.Container{{Name: "migrate", Image: "image"}}
}

func repeatInit(repeat bool) func(*spec) {
	return func(s *spec) { s.Retry.RepeatInit = repeat }
}

func withLoader(s *spec) {
	s.Template.Spec.Containers = append(s.Template.Spec.Containers, corev1.Container{Name: "load", Image: "image"})
	s.WorkContainers = []string{"load"}
}

// migrating is a scene whose init container has been seen running.
func migrating(t *testing.T, edits ...func(*spec)) *scene {
	sc := newScene(t, append(edits, withMigration)...)
	sc.pass()
	sc.at(6).pod(pt.Running("migrate"), pt.Waiting("runner", "PodInitializing", "")).pass()
	return sc
}

// dieInInit carries out a deletion, and lets the manager see each step.
func (sc *scene) dieInInit() *scene {
	sc.pass()
	sc.pod(pt.ExitedAt("migrate", 0, sc.second), pt.Phase(corev1.PodFailed, ""), pt.Readiness(pt.At(sc.second))).pass()
	sc.gone().pass()
	return sc
}

func TestAStartedInitContainerIsRepeatedOnlyIfAsked(t *testing.T) {
	for name, end := range map[string]func(*scene){
		"deletion": func(sc *scene) { sc.pod(pt.Deleted(40)).dieInInit() },
		"eviction": func(sc *scene) {
			sc.pod(pt.Condition(corev1.DisruptionTarget, corev1.ConditionTrue, "EvictionByEvictionAPI", 6), pt.Deleted(40)).dieInInit()
		},
		"node pressure": func(sc *scene) {
			sc.pod(pt.ExitedAt("migrate", 143, 6), pt.Phase(corev1.PodFailed, "Evicted"), pt.Readiness(pt.At(6))).pass()
		},
		"a refusal after the kubelet's restart": func(sc *scene) {
			sc.pod(func(pod *corev1.Pod) { pod.Status = corev1.PodStatus{} }).refuse().pass()
		},
		"a pod check": func(sc *scene) {
			sc.pod(pt.ExitedAt("migrate", 0, 6), pt.Waiting("runner", "CreateContainerError", "")).pass()
			sc.at(306).dieInInit()
		},
	} {
		t.Run(name, func(t *testing.T) {
			sc := migrating(t)
			if end(sc); sc.status().Phase != v1alpha1.PhaseFailed || !sc.status().MayHaveStarted || sc.status().Attempts[0].MayHaveStarted {
				t.Errorf("by default: %+v", sc.status())
			}
			sc.says("not retried, because init container migrate had started. If that is safe to repeat, set retry.repeatInit")

			for want, edit := range map[v1alpha1.RetryStatus]func(*spec){{StartLimit: 1}: repeatInit(true), {Limit: 1}: retryLimit(1)} {
				sc := migrating(t, edit)
				if end(sc); sc.status().Attempt != 2 || sc.status().Retries != want {
					t.Errorf("want a retry that spends %+v: %+v", want, sc.status())
				}
			}
		})
	}
}

func TestAnInitContainerThatNeverStartedCostsOnlyAStart(t *testing.T) {
	sc := newScene(t, withMigration)
	sc.pass()
	sc.refuse().expect("Initialized/BackingOff, release 1-1")
}

func TestAnInitContainerOnALostNodeIsNotRepeatedEvenWithRepeatInit(t *testing.T) {
	sc := migrating(t, repeatInit(true))
	sc.pod(pt.Condition(corev1.DisruptionTarget, corev1.ConditionTrue, "DeletionByPodGC", 6), pt.Phase(corev1.PodFailed, ""), pt.Deleted(6)).pass()
	sc.gone().expect("Failed/RunnerLost, remove finalizer")
	sc.says("migrate had started, and the runner may have. If both are safe to repeat, raise retry.limit")
}

func TestAnInitContainerWhoseChildRanOutOfMemoryFailsAPodThatStaysPending(t *testing.T) {
	sc := migrating(t).pod(pt.Exited("migrate", 0, "OOMKilled", ""))
	sc.pass()
	sc.at(16).expect("Finalizing/InitFailed, delete 1-1, Finalizing/InitFailed")
	sc.says("Init container migrate in pod " + sc.lastPodName + " exited 0, but one of its processes ran out of memory")

	// The kubelet went on before it knew.
	migrating(t).pod(pt.Exited("migrate", 0, "OOMKilled", ""), pt.Running("runner")).expect("Running/RunnerStarted")
}

func TestAnInitContainerIsWorkForEditsAndTeardowns(t *testing.T) {
	sc := migrating(t).edit(image("edited"))
	sc.expect("Initialized/PodPending")

	skipMigration := func(s *spec) { s.Cleanup.Teardown.SkipContainers = []string{"migrate"} }
	sc = migrating(t, withTeardown, skipMigration).set(v1alpha1.EngineStateStop).dieInInit()
	if !strings.HasSuffix(sc.lastPodName, "teardown-1") {
		t.Errorf("after a stop, the last pod is %s", sc.lastPodName)
	}

	sc = migrating(t).pod(pt.Deleted(40)).dieInInit()
	sc.edit(image("edited")).expect("Failed/Disrupted")
}

func TestAnInitContainerThatMayRepeatIsNoWork(t *testing.T) {
	sc := migrating(t, repeatInit(true)).edit(image("edited")).dieInInit()
	if status := sc.status(); status.Attempt != 2 || status.Retries != (v1alpha1.RetryStatus{}) || sc.lastPod().Spec.Containers[0].Image != "edited" {
		t.Errorf("after an edit: %+v", status)
	}

	sc = migrating(t, withTeardown, repeatInit(true)).set(v1alpha1.EngineStateStop).dieInInit()
	if status := sc.status(); status.Phase != v1alpha1.PhaseStopped || status.Teardown != nil {
		t.Errorf("after a stop: %+v", status)
	}
}

func TestTurningRepeatInitOffWithdrawsARetry(t *testing.T) {
	sc := migrating(t, repeatInit(true)).pod(pt.Deleted(40)).dieInInit()
	sc.edit(repeatInit(false)).expect("Failed/Disrupted, remove finalizer")
	sc.says("The retry was withdrawn.")
}

func TestARunWaitsForItsWorkContainers(t *testing.T) {
	sc := started(t, withLoader)
	sc.pod(pt.Running("load"), pt.Exited("runner", 0, "", "")).expect("Running/RunnerStarted")
	sc.says("The runner has exited 0 in pod " + sc.lastPodName + " on node node-1. These workContainers are still running: load.")
	sc.pod(pt.ExitedAt("load", 0, 20), pt.Phase(corev1.PodSucceeded, "")).expect("Completed/RunnerSucceeded, release 1-1, remove finalizer")
}

func TestAFailedWorkContainerStopsTheRunnerAndGivesTheExitCode(t *testing.T) {
	sc := started(t, withLoader, retryLimit(1, v1alpha1.RetryRule{ExitCodes: []int32{75}}))
	if writes := sc.pod(pt.Exited("load", 75, "Error", "busy")).pass(); !strings.HasPrefix(writes, "Finalizing/RunnerFailed, halt 1-1") {
		t.Errorf("writes: %s", writes)
	}
	sc.pod(pt.Exited("runner", 143, "Error", "stopped"), pt.Phase(corev1.PodFailed, "DeadlineExceeded")).pass()
	if status := sc.status(); status.Attempt != 2 || *status.Attempts[0].ExitCode != 75 || status.Attempts[0].Output != "busy" {
		t.Errorf("status: %+v", status)
	}
}

func TestTheRunnersReportIsReadWhenAWorkContainerFails(t *testing.T) {
	sc := started(t, withLoader, withTeardown)
	sc.pod(pt.Exited("runner", 0, "", changedCart), pt.Exited("load", 1, "Error", "busy"), pt.Phase(corev1.PodFailed, "")).pass()
	if got := sc.variable(v1alpha1.EnvChangedTargets); !strings.Contains(got, "cart") || len(sc.lastPod().Spec.Containers) != 1 {
		t.Errorf("the teardown is told %s, and has %d containers", got, len(sc.lastPod().Spec.Containers))
	}

	sc = started(t, withLoader)
	sc.pod(pt.Exited("runner", 0, "", `{"kind":"RunReport","steps":3}`), pt.Exited("load", 1, "Error", ""), pt.Phase(corev1.PodFailed, "")).pass()
	sc.says("exited with code 0 and left a report that is not valid")
}

func TestAWorkContainerThatStartedAloneIsNotRepeated(t *testing.T) {
	sc := newScene(t, withLoader)
	sc.pass()
	sc.pod(pt.Waiting("runner", "CreateContainerError", ""), pt.Started("load", pt.At(1))).expect("Running/RunnerStarted")
	sc.at(300).pass()
	sc.pod(pt.ExitedAt("load", 143, 300)).dieUnstarted().pass()
	sc.gone().expect("Failed/PodCheckFailed, remove finalizer")
}

func TestWorkContainersAreAnInput(t *testing.T) {
	sc := newScene(t, withLoader, func(s *spec) { s.WorkContainers = []string{"lod"} })
	sc.expect("Failed/InvalidSpec")
	sc.says(`workContainers has "lod", which is not in the template: choose from runner, load`)
	sc.edit(func(s *spec) { s.WorkContainers = []string{"load"} }).expect("add finalizer, Initialized/PodPending, create 2-1")

	// A run that has started keeps those that it had.
	sc = started(t, withLoader, onSpecChange).edit(func(s *spec) { s.WorkContainers = nil })
	sc.pod(pt.Running("load"), pt.Exited("runner", 0, "", "")).expect("Running/RunnerStarted")
	sc.pod(pt.ExitedAt("load", 0, 20), pt.Phase(corev1.PodSucceeded, "")).pass()
	if sc.gone().pass(); sc.status().Run != 2 {
		t.Errorf("no rerun: %+v", sc.status())
	}
}
