package predict

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/plugintest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// The simulation checks the effects. These are about their words, and about what its model lacks.

func podWith(grace int64, changes ...func(*corev1.Pod)) corev1.Pod {
	pod := corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("p", grace)}, Spec: corev1.PodSpec{NodeName: "n", TerminationGracePeriodSeconds: &grace}}
	for _, change := range changes {
		change(&pod)
	}
	return pod
}

func TestTheWordsAreThoseOfTheEngineAsItIs(t *testing.T) {
	type engine = v1alpha1.RunEngine
	var (
		running = func(changes ...et.Change) *engine {
			return et.At(1, 1, v1alpha1.PhaseRunning, append(changes, hadPod)...)
		}
		failed   = func(changes ...et.Change) *engine { return et.At(1, 1, v1alpha1.PhaseFailed, changes...) }
		stopped  = et.WithState(v1alpha1.EngineStateStop)
		stopping = func(pod *corev1.Pod) { pod.DeletionTimestamp = et.Ago(-111) }
		forced   = func(e *engine) { e.Spec.Cleanup.Mode = v1alpha1.CleanupModeForce }
		hurried  = func(e *engine) { e.Spec.Cleanup.GracePeriodSeconds = new(int32(5)) }
		hourly   = func(e *engine) { e.Spec.Schedule = &v1alpha1.ScheduleSpec{Cron: "30 * * * *"} }
		suspend  = func(e *engine) { e.Spec.Schedule.Suspend = true }
		edited   = et.WithCondition(v1alpha1.ConditionUpToDate, metav1.ConditionFalse, "")
		rerunsOn = func(trigger v1alpha1.RerunTrigger) et.Change {
			return func(e *engine) { e.Spec.RerunOn = []v1alpha1.RerunTrigger{trigger} }
		}
		ofJob = func(e *engine) {
			e.OwnerReferences = []metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "Job", Name: e.Name, Controller: new(true)}}
		}
		undecided = func(e *engine) {
			e.Spec.Template = &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "a"}, {Name: "b"}}}}
		}
		restored = func(e *engine) { e.Status.Reason = v1alpha1.ReasonRestored }
		unclean  = func(e *engine) {
			e.Status.Targets = []v1alpha1.TargetStatus{{Kind: "Deployment", Namespace: "shop", Name: "cart", State: v1alpha1.TargetChanged}}
		}
	)
	for name, tc := range map[string]struct {
		action Action
		engine *engine
		pods   []corev1.Pod
		says   []string
	}{
		"a stop":                 {Stop, running(), []corev1.Pod{podWith(120)}, []string{"Run 1 ends as Stopped. Pod p120 gets 120 seconds to stop. Nothing runs again until"}},
		"a kill":                 {Kill, running(), []corev1.Pod{podWith(120)}, []string{"gets 1 second to stop", "still there 10 seconds after"}},
		"a kill after a stop":    {Kill, running(stopped), []corev1.Pod{podWith(120, stopping)}, []string{"Pod p120 is stopping already", "up to 111 seconds"}},
		"a stop by force":        {Stop, running(forced), []corev1.Pod{podWith(120)}, []string{"gets 1 second to stop", "still there 180 seconds after"}},
		"the engine's grace":     {Stop, running(hurried), []corev1.Pod{podWith(120), podWith(0)}, []string{"2 pods get 5 seconds to stop"}},
		"pods that differ":       {Restart, running(), []corev1.Pod{podWith(120), podWith(0)}, []string{"2 pods get up to 120 seconds to stop. Then run 2 starts."}},
		"a stopped schedule":     {Restart, failed(hourly, stopped), nil, []string{"Run 2 starts. The stop is lifted", "next tick is at 2026-03-01T12:30:00Z"}},
		"a suspension":           {LiftStop, failed(hourly, suspend, stopped), nil, []string{"The schedule is suspended, so no tick starts a run."}},
		"an unclean schedule":    {LiftStop, failed(hourly, stopped, unclean), nil, []string{"Ticks are skipped and requests wait until"}},
		"an edit that reruns":    {LiftStop, failed(hourly, stopped, edited, rerunsOn(v1alpha1.RerunOnSpecChange)), nil, []string{"Run 2 starts, for the edit that rerunOn covers."}},
		"an edit that may":       {LiftStop, failed(hourly, stopped, edited, rerunsOn(v1alpha1.RerunOnConfigChange)), nil, []string{"A run starts if a ConfigMap or Secret"}},
		"a start behind damage":  {Start, failed(et.NeedingTenant, unclean), nil, []string{"The new run waits until someone has dealt with what run 1 has left", "shop/cart"}},
		"a restart over damage":  {Restart, failed(unclean), nil, []string{"A restart accepts what run 1 has left", "shop/cart"}},
		"a restart of steps":     {Restart, plugintest.Upgrade(plugintest.InMigrate), nil, []string{"it repeats step backup and 1 worker of step migrate."}},
		"a stop of a Job":        {Stop, running(ofJob), nil, []string{"Job migrate fails for good"}},
		"a restart of a Job":     {Restart, running(ofJob), nil, []string{"Job migrate, which follows the new run"}},
		"a restart after a Job":  {Restart, failed(ofJob), nil, []string{"That has ended, and shows nothing of another run"}},
		"a restored Job is done": {MarkDone, et.At(1, 1, v1alpha1.PhaseInitialized, ofJob, restored), nil, []string{"Job migrate becomes Complete, with no run."}},
		"a restored Job is not":  {Acknowledge, et.At(1, 1, v1alpha1.PhaseInitialized, ofJob, restored), nil, []string{"Job migrate fails for good, with no run."}},
		"a spec that is refused": {Restart, failed(undecided), nil, []string{"The new run gets no pod, because the template has the containers a, b"}},
		"a manager that is late": {Restart, failed(func(e *engine) { e.Generation++ }), nil, []string{"has yet to answer the engine's last edit"}},
	} {
		effect, err := Of(Situation{Engine: tc.engine, Now: et.Noon, Pods: tc.pods, PodsRead: true, RequestsRead: true}, Wish{Action: tc.action})
		expect.NoError(t, err)
		expect.Contains(t, name, strings.Join(append(effect.Sentences, effect.Warnings...), " "), tc.says...)
	}
}

func hadPod(engine *v1alpha1.RunEngine) {
	engine.Status.Attempts = []v1alpha1.Attempt{{PodUID: "pod"}}
}

func TestWhatCouldNotBeReadIsNotGuessed(t *testing.T) {
	engine := et.At(1, 1, v1alpha1.PhaseRunning, hadPod, et.NeedingTenant)
	for action, says := range map[Action][]string{
		Stop:  {"Each pod gets its own grace period to stop, unless it is stopping already.", "Any request that waits is rejected for good.", "could not be checked: the run's pods, the requests that wait."},
		Start: {"A run follows, when it is its turn.", "could not be checked: the requests that wait, lock db."},
	} {
		effect, err := Of(Situation{Engine: engine, Unread: []string{"lock db"}}, Wish{Action: action})
		expect.NoError(t, err)
		expect.Contains(t, string(action), strings.Join(effect.Sentences, " "), says...)
	}
}

func TestATeardownAfterAWholeSuccessLeavesNothingToContinue(t *testing.T) {
	engine := et.At(1, 1, v1alpha1.PhaseFinalizing, hadPod)
	engine.Spec.Workers = &v1alpha1.WorkersSpec{Count: 2}
	status := &engine.Status
	status.Reason, status.MayHaveStarted, status.Inputs.Teardown = v1alpha1.ReasonRunnerSucceeded, true, true
	status.Queue, status.Teardown = &v1alpha1.QueueStatus{Total: 2, Succeeded: 2, SucceededIndexes: "0-1"}, &v1alpha1.TeardownStatus{State: v1alpha1.TeardownRetrying}
	expect.Equal(t, "whether nothing is left", describe.ContinuationOf(engine, nil).NothingLeft, true)
}

func TestAStandInTakesNoRestart(t *testing.T) {
	engine := et.At(1, 1, v1alpha1.PhaseFailed)
	engine.Annotations = map[string]string{v1alpha1.AnnotationFailedJob: "nightly/uid", v1alpha1.AnnotationJobReason: string(v1alpha1.ReasonNameTaken)}
	expect.Contains(t, "the error", fmt.Sprint(Check(engine, Restart)), "only tells of Job nightly")
}

func TestALiftedStopTellsOfTheFreezeThatHoldsItsTicks(t *testing.T) {
	engine := et.At(1, 1, v1alpha1.PhaseFailed, et.WithState(v1alpha1.EngineStateStop))
	engine.Spec.Schedule = &v1alpha1.ScheduleSpec{Cron: "30 * * * *"}
	effect, err := Of(Situation{Engine: engine, Now: et.Noon, Freezes: []v1alpha1.RunFreeze{{ObjectMeta: metav1.ObjectMeta{Name: "inc"}}}}, Wish{Action: LiftStop})
	expect.NoError(t, err)
	expect.Contains(t, "the warnings", strings.Join(effect.Warnings, " "), "inc", "the runs of its ticks")
}

func TestAFullQueueTakesNoStart(t *testing.T) {
	s := Situation{Engine: et.At(1, 1, v1alpha1.PhaseRunning, et.NeedingTenant), RequestsRead: true}
	for i := range requestqueue.MaxWaiting {
		s.Requests = append(s.Requests, &v1alpha1.RunRequest{
			ObjectMeta: metav1.ObjectMeta{UID: types.UID(fmt.Sprint(i))}, Spec: v1alpha1.RunRequestSpec{Parameters: map[string]v1alpha1.ParameterValue{"TENANT": "acme"}},
		})
	}
	_, err := Of(s, Wish{Action: Start})
	expect.Contains(t, "the error", fmt.Sprint(err), "100 requests are waiting")

	s.Requests = s.Requests[1:]
	effect, err := Of(s, Wish{Action: Start})
	expect.NoError(t, err)
	expect.Contains(t, "the words", strings.Join(effect.Sentences, " "), "Ahead of it: run 1, which is under way, 99 requests.")
}

func TestAnUnlockNamesWhoGetsTheLock(t *testing.T) {
	claim := func(engine string) v1alpha1.LockClaim {
		return v1alpha1.LockClaim{Namespace: "shop", Engine: engine, EngineUID: types.UID(engine), Run: 1, Limit: 1}
	}
	lock := &v1alpha1.RunLock{Holders: []v1alpha1.LockClaim{claim("a")}, Waiters: []v1alpha1.LockClaim{claim("b"), claim("c")}}
	for i, says := range []string{"The lock goes to run 1 of engine shop/b.", "It still has 1 holder, so its waiters go on waiting."} {
		expect.Equal(t, "the words", OfUnlock(lock, describe.ClaimsOf(lock)[i]).Sentences[1], says)
	}
}

func TestAThawNamesTheRunsThatAnotherFreezeGoesOnHolding(t *testing.T) {
	lifted := &v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "lifted"}}
	held := func(name string) *v1alpha1.RunEngine {
		return et.At(1, 1, v1alpha1.PhaseInitialized, func(e *v1alpha1.RunEngine) {
			e.Name, e.Status.Freeze = name, &v1alpha1.FreezeStatus{Holder: freeze.InForce(lifted, et.Noon)}
		})
	}
	both := []v1alpha1.RunFreeze{*lifted, {ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "other"}, Spec: v1alpha1.RunFreezeSpec{Except: []string{"a"}}}}
	thaw := func(chosen []v1alpha1.RunFreeze) Words {
		return OfThaw(chosen, []*v1alpha1.RunEngine{held("a"), held("b")}, func(string) []v1alpha1.RunFreeze { return both }, et.Noon)
	}
	expect.Equal(t, "the words", thaw(both[:1]), Words{
		Sentences: []string{"This deletes freeze shop/lifted.", "That lets 1 held run go on at once: shop/a."}, Warnings: []string{"Another freeze goes on holding shop/b."},
	})
	expect.Equal(t, "the words for both", thaw(both), Words{
		Sentences: []string{"This deletes freeze shop/lifted.", "This deletes freeze shop/other.", "That lets 2 held runs go on at once: shop/a, shop/b."},
	})
}
