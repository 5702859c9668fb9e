package describe

import (
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/problem"
	et "github.com/runengine/runengine/internal/testing/enginetest"
)

func TestAStandInSpeaksForItsJobAndAdvisesOnThat(t *testing.T) {
	engine := &v1alpha1.RunEngine{Status: v1alpha1.RunEngineStatus{ObservedGeneration: 1, Run: 1, Phase: v1alpha1.PhaseFailed}}
	engine.Namespace, engine.Annotations = "shop", enginestate.FailedJob{Name: "work", UID: "1", Reason: v1alpha1.ReasonNameTaken}.Annotations()
	if advice := Advise(engine, nil, nil, time.Time{}); len(advice) != 1 || !strings.HasSuffix(advice[0].String(), "kubectl delete job work -n shop") {
		t.Errorf("the advice is %q", advice)
	}
	if !slices.Contains(problem.SpokenFor(engine), "1") {
		t.Error("the Job would be listed beside its stand-in")
	}
}

func TestAdviceFitsTheState(t *testing.T) {
	ofJob := func(e *v1alpha1.RunEngine) {
		e.OwnerReferences = []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "Job", Name: e.Name, Controller: new(true)}}
	}
	initRan := func(e *v1alpha1.RunEngine) { e.Status.Attempts = []v1alpha1.Attempt{{StartedInit: "a"}} }
	withID := func(e *v1alpha1.RunEngine) { e.Spec.RunID, e.Status.RunID = "a", "a" }
	stuck := et.NotCleanedUp("")
	for want, engine := range map[string]*v1alpha1.RunEngine{
		"No manager has picked":                 et.At(1, 0, v1alpha1.PhaseInitialized, et.Unanswered),
		"has not answered":                      et.At(2, 1, v1alpha1.PhaseRunning, et.Unanswered),
		"kubectl edit re":                       et.At(1, 1, v1alpha1.PhaseInitialized, func(e *v1alpha1.RunEngine) { e.Status.Reason = v1alpha1.ReasonPodRefused }),
		"logs migrate -n shop":                  et.At(1, 1, v1alpha1.PhaseRunning),
		"wait migrate":                          et.At(1, 1, v1alpha1.PhaseFinalizing),
		"--force":                               et.At(1, 1, v1alpha1.PhaseFinalizing, stuck),
		"Nothing ran":                           et.At(1, 1, v1alpha1.PhaseFailed),
		"Only init containers":                  et.At(1, 1, v1alpha1.PhaseFailed, initRan, func(e *v1alpha1.RunEngine) { e.Spec.Retry.RepeatInit = true }),
		"See what it did":                       et.At(1, 1, v1alpha1.PhaseFailed, initRan),
		"--all":                                 et.At(1, 1, v1alpha1.PhaseFailed, func(e *v1alpha1.RunEngine) { e.Status.MayHaveStarted = true }),
		"ahead: kubectl runengine locks -n ops": et.At(1, 1, v1alpha1.PhaseInitialized, et.Because(v1alpha1.ReasonWaitingForLock), et.WithLock(v1alpha1.LockWaiting)),
		"who has the lock":                      et.At(1, 1, v1alpha1.PhaseFailed, et.Because(v1alpha1.ReasonLockTimedOut)),
		"safe to repeat":                        et.At(1, 1, v1alpha1.PhaseInitialized, et.Because(v1alpha1.ReasonWaitingForRestart)),
		"New work needs a new runID":            et.At(1, 1, v1alpha1.PhaseCompleted, et.Because(v1alpha1.ReasonAlreadyDone), withID),
		"doing. To run it all the same":         et.At(1, 1, v1alpha1.PhaseCompleted, et.Because(v1alpha1.ReasonAlreadyDone)),
		"A Job runs once":                       et.At(1, 1, v1alpha1.PhaseCompleted, ofJob, et.Because(v1alpha1.ReasonAlreadyDone)),
		"create it again after: kubectl delete job migrate": et.At(1, 1, v1alpha1.PhaseCompleted, ofJob),
		"give it a new runID":                               et.At(1, 1, v1alpha1.PhaseCompleted, ofJob, et.Because(v1alpha1.ReasonAlreadyDone), withID),
		"Start a new run":                                   et.At(1, 1, v1alpha1.PhaseCompleted),
	} {
		if got := Advise(engine, nil, nil, et.Noon); !strings.Contains(got[0].String(), want) {
			t.Errorf("the advice is %q, want %q first", got, want)
		}
	}
}

func TestAdviceNamesWhatStartsThisEngine(t *testing.T) {
	stop := func(engine *v1alpha1.RunEngine) { engine.Spec.EngineState = v1alpha1.EngineStateStop }
	for want, engine := range map[string]*v1alpha1.RunEngine{
		"start migrate -n shop -p TENANT=VALUE": et.At(1, 0, v1alpha1.PhaseIdle, et.NeedingTenant),
		"acknowledge migrate":                   et.At(1, 1, v1alpha1.PhaseFailed, et.NeedingTenant, et.NotCleanedUp("")),
		"Ask for a run":                         et.At(1, 1, v1alpha1.PhaseFailed, et.NeedingTenant, et.NotCleanedUp(""), et.Acknowledged),
		`"engineState":"active"`:                et.At(1, 1, v1alpha1.PhaseStopped, et.Scheduled(v1alpha1.ScheduleStatus{Paused: v1alpha1.SkipStopped}), stop),
		`"suspend":false`:                       et.At(1, 0, v1alpha1.PhaseIdle, et.Scheduled(v1alpha1.ScheduleStatus{Paused: v1alpha1.SkipSuspended})),
		"Correct the schedule":                  et.At(1, 1, v1alpha1.PhaseRunning, et.Scheduled(v1alpha1.ScheduleStatus{Problem: "No."})),
		"Run it now":                            et.At(1, 1, v1alpha1.PhaseFailed, et.Scheduled(v1alpha1.ScheduleStatus{})),
	} {
		if got := Advise(engine, nil, nil, et.Noon); !strings.Contains(got[len(got)-1].String(), want) {
			t.Errorf("the advice is %q, want %q last", got, want)
		}
	}
}
