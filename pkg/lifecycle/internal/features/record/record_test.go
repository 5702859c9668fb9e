package record_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/internal/testing/simulation"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record/recordtest"
	st "github.com/runengine/runengine/pkg/lifecycle/internal/scenetest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

func TestAWithdrawnAttemptsRunHasItsOutcomeBeforeItsRecordIsSealed(t *testing.T) {
	sc := st.New(t, func(s *st.Spec) { s.Records = &v1alpha1.RecordsSpec{} })
	sc.Pass()
	sc.Pod(pt.Waiting("runner", "ImagePullBackOff", "no such image")).Pass()
	sc.Edit(func(s *st.Spec) { s.Template.Spec.Containers[0].Image = "other" }).RestsAt(1, v1alpha1.ReasonCorrected)
	writes := sc.Set(v1alpha1.EngineStateStop).Gone().Pass()
	if !strings.HasPrefix(writes, "Finalizing/StopRequested, create 1, Stopped/StopRequested") {
		t.Errorf("got %s", writes)
	}
}

func TestTheLongQueueOfEachStepHasRoomForItsLogs(t *testing.T) {
	const workers = 11
	long := func(step *v1alpha1.Step) { step.Workers = &v1alpha1.WorkersSpec{Count: workers, Parallelism: 1} }
	sc := st.New(t, st.Steps("dump", "load"), st.Step("dump", long), st.Step("load", long), func(s *st.Spec) { s.Records = &v1alpha1.RecordsSpec{} })
	sc.Options.ShortQueue = 3
	sc.Cluster.Services = snapshot.Parts{recordtest.Services(readAtOnce, sc.Cluster.Now)}
	for i := range 2 * workers {
		worker := fmt.Sprint(i % workers)
		sc.Gone().Runs(worker).Ends(0, worker).Pass()
	}
	sc.Gone().RestsAt(1, v1alpha1.ReasonRunnerSucceeded)
	logs := st.Get[v1alpha1.RunRecord](sc.Stage, sc.Status().Record.Name).Logs
	ofLoad := slices.DeleteFunc(logs, func(log v1alpha1.RecordedLog) bool { return !strings.Contains(log.Pod, "-1-2") })
	expect.Equal(t, "the logs of the second step", len(ofLoad), 10)
}

func TestAStopEndsItsPassWithTheSignalOnceTheLogIsOpen(t *testing.T) {
	sc, log := st.New(t, func(s *st.Spec) { s.Records = &v1alpha1.RecordsSpec{} }), simulation.Log{}
	follow := func(types.UID) func() simulation.Log { return func() simulation.Log { return log } }
	sc.Cluster.Services = snapshot.Parts{recordtest.Services(follow, sc.Cluster.Now)}
	sc.Pass()
	sc.Pod(pt.Running("runner")).Pass()
	sc.Set(v1alpha1.EngineStateStop).Expect("Finalizing/StopRequested")
	log.Open = true
	sc.Expect("delete 1-1")
	sc.Expect("Finalizing/StopRequested")
	expect.Equal(t, "pods removed", sc.Status().Cleanup.Removed["Pod"], 1)
}

func TestANewManagerLetsTheLastAttemptsPodMakeRoomInAQuota(t *testing.T) {
	sc := st.New(t, st.Steps("dump", "load"), st.RetryLimit(1), func(s *st.Spec) { s.Records = &v1alpha1.RecordsSpec{} })
	sc.Cluster.Services = snapshot.Parts{recordtest.Services(readAtOnce, sc.Cluster.Now)}
	sc.RunsStep("dump").Exit(1).RestsAt(1, v1alpha1.ReasonBackingOff)
	sc.Cluster.Services = snapshot.Parts{recordtest.Services(readAtOnce, sc.Cluster.Now)}
	sc.Refusal = apierrors.NewForbidden(corev1.Resource("pods"), "", errors.New("exceeded quota: few, requested: count/pods=1"))
	expect.Contains(t, "the writes", sc.NewManager().At(60).Pass(), "delete 1-1")
}

func TestAQueueThatEndsAsAWorkerLeavesItsListKeepsThatWorkersLog(t *testing.T) {
	sc := st.New(t, st.Queue(v1alpha1.WorkersSpec{Count: 4, Parallelism: 1}), func(s *st.Spec) {
		s.Records, s.Cleanup.Policy = &v1alpha1.RecordsSpec{}, v1alpha1.CleanupPolicyDelete
	})
	sc.Options.ShortQueue = 3
	sc.Cluster.Services = snapshot.Parts{recordtest.Services(readAtOnce, sc.Cluster.Now)}
	sc.Runs("0")
	sc.Must(sc.Cluster.Client.DeleteAllOf(t.Context(), &appsv1.ControllerRevision{}, client.InNamespace(sc.Engine().Namespace)))
	writes := sc.NewManager().Edit(st.Image("other")).At(5).Ends(0, "0").Pass()
	expect.Equal(t, "the reason", sc.Status().Reason, v1alpha1.ReasonInvalidSpec)
	if before, _, _ := strings.Cut(writes, "delete 1-1"); !strings.Contains(before, "create 1") {
		t.Errorf("the record does not come before the pod's deletion: %s", writes)
	}
}

func readAtOnce(types.UID) func() simulation.Log {
	return func() simulation.Log { return simulation.Log{Open: true, Done: true} }
}
