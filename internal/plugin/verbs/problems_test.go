package verbs

import (
	"encoding/json"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/plugintest"
	"github.com/runengine/runengine/internal/testing/apitest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
)

// troubledCluster is an API server with one engine, and a manager that answers its patches at once.
type troubledCluster struct {
	engine   *v1alpha1.RunEngine
	requests []v1alpha1.RunRequest
	// jobs may not be listed if it is nil.
	jobs []batchv1.Job
	// meanwhile changes the engine just before the first patch, and manager just after each.
	meanwhile, manager func(*v1alpha1.RunEngine)
}

func (s *troubledCluster) answer(r *http.Request) runtime.Object {
	switch last := path.Base(r.URL.Path); {
	case r.Method == http.MethodPatch && !s.patch(r.Body):
		return apitest.Refusal(apierrors.NewConflict(schema.GroupResource{}, last, io.EOF))
	case last == "selfsubjectreviews":
		return plugintest.Caller("ada")
	case last == s.engine.Name:
		return s.engine
	case last == "runengines":
		return &v1alpha1.RunEngineList{Items: []v1alpha1.RunEngine{*s.engine}}
	case last == "runrequests":
		return &v1alpha1.RunRequestList{Items: s.requests}
	case last == "jobs" && s.jobs != nil:
		return &batchv1.JobList{Items: s.jobs}
	default:
		return apitest.Refusal(apierrors.NewForbidden(schema.GroupResource{Resource: last}, "", io.EOF))
	}
}

func (s *troubledCluster) patch(body io.Reader) (taken bool) {
	if s.meanwhile != nil {
		s.meanwhile(s.engine)
		s.engine.ResourceVersion, s.meanwhile = "2", nil
	}
	var patch v1alpha1.RunEngine
	if err := json.NewDecoder(body).Decode(&patch); err != nil || patch.ResourceVersion != s.engine.ResourceVersion {
		return false
	}
	s.engine.Annotations = patch.Annotations
	if s.manager != nil {
		s.manager(s.engine)
	}
	return true
}

// run returns both streams as one.
func (s *troubledCluster) run(t *testing.T, args ...string) (code int, printed string) {
	t.Helper()
	t.Setenv("KUBECONFIG", kubeconfigFor(t, s.answer))
	var out strings.Builder
	code = Main(t.Context(), append([]string{"kubectl-runengine"}, args...), genericiooptions.IOStreams{Out: &out, ErrOut: &out}, "")
	return code, out.String()
}

func (s *troubledCluster) expect(t *testing.T, args string, wantCode int, want ...string) {
	t.Helper()
	code, printed := s.run(t, strings.Fields(args)...)
	if code != wantCode || slices.ContainsFunc(want, func(part string) bool { return !strings.Contains(printed, part) }) {
		t.Errorf("%s: want code %d and %q, got %d and:\n%s", args, wantCode, want, code, printed)
	}
}

func stored(engine *v1alpha1.RunEngine) { engine.UID, engine.ResourceVersion = "engine", "1" }

func takesAcknowledgement(engine *v1alpha1.RunEngine) {
	id, done := enginestate.AcknowledgementOn(engine)
	status := &engine.Status
	status.ObservedAcknowledgement, status.Acknowledged, status.Acknowledgement = id, true, &v1alpha1.Acknowledgement{Done: done}
	status.Lock = nil
}

func damaged() *v1alpha1.RunEngine {
	return et.At(1, 1, v1alpha1.PhaseFailed, stored, et.NotCleanedUp("The teardown failed."), et.WithLock(v1alpha1.LockHeld), et.Because(v1alpha1.ReasonRunnerFailed))
}

func TestAcknowledgeSaysWhatItCoversAndWhatFollowed(t *testing.T) {
	s := &troubledCluster{engine: damaged(), manager: takesAcknowledgement, meanwhile: func(*v1alpha1.RunEngine) {}}
	s.expect(t, "acknowledge migrate", 0, "dealt with run 1: The teardown failed.", "is acknowledged. It is Failed (RunnerFailed). It has given up lock cluster.db.")
	s.expect(t, "acknowledge migrate", 125, "has nothing to acknowledge: run 1 has been acknowledged already.")
}

func TestAcknowledgeCoversNothingThatWasNotShown(t *testing.T) {
	for name, meanwhile := range map[string]et.Change{
		"another run":  func(e *v1alpha1.RunEngine) { e.Status.Run++ },
		"other damage": et.NotCleanedUp("A pod may still be running."),
		"a namesake":   func(e *v1alpha1.RunEngine) { e.UID = "another" },
	} {
		s := &troubledCluster{engine: damaged(), meanwhile: meanwhile}
		s.expect(t, "acknowledge migrate", 125, "meanwhile")
		if len(s.engine.Annotations) > 0 {
			t.Errorf("%s was acknowledged", name)
		}
	}
}

func TestAcknowledgeWithNoManagerOrNothingToDoFails(t *testing.T) {
	(&troubledCluster{engine: damaged()}).expect(t, "acknowledge migrate --pickup-timeout 1ms", 125, "no manager has taken")
	(&troubledCluster{engine: et.At(1, 1, v1alpha1.PhaseRunning)}).expect(t, "acknowledge migrate", 125, "run 1 is still Running")
	(&troubledCluster{engine: et.At(1, 1, v1alpha1.PhaseCompleted)}).expect(t, "acknowledge migrate --done", 125, "has left nothing behind")
}

func TestAnUnclearRunIDNeedsDone(t *testing.T) {
	s := &troubledCluster{engine: et.At(1, 1, v1alpha1.PhaseFailed, stored), manager: takesAcknowledgement}
	s.engine.Status.RunID, s.engine.Status.Once.Marker = "v7", "marker"
	s.expect(t, "acknowledge migrate", 125, "acknowledge migrate -n shop --done")
	s.expect(t, "acknowledge migrate --done", 0, `runID "v7" counts as succeeded`)
	if !s.engine.Status.Acknowledgement.Done {
		t.Error("the manager was not told that the work is done")
	}
}

func TestRestartSaysFirstThatItOverrulesOnceAndRepeatsTheValues(t *testing.T) {
	s := &troubledCluster{engine: et.At(1, 1, v1alpha1.PhaseCompleted, stored)}
	s.engine.Spec.RunID, s.engine.Status.Request, s.engine.Status.Parameters = "v7", &v1alpha1.ServedRequest{Name: "acme"}, map[string]string{"TENANT": "acme"}
	s.engine.Spec.Parameters = []v1alpha1.Parameter{{Name: "TENANT", Default: new(v1alpha1.ParameterValue("nobody"))}}
	s.expect(t, "restart migrate", 0, "Run 2 starts.\nIt repeats the values of run 1: TENANT=\"acme\".\n", `A restart overrules once: runID "v7" runs`, "Engine migrate restarts as run 2.")
}

func TestProblemsHaveTheRequestsAndJobsThatNoEngineShows(t *testing.T) {
	named := func(name string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: "shop", Name: name, UID: types.UID(name)}
	}
	managed := batchv1.JobSpec{ManagedBy: new(v1alpha1.JobManager)}
	failed := batchv1.JobStatus{Conditions: []batchv1.JobCondition{{Type: batchv1.JobFailed, Status: "True"}}}
	s := &troubledCluster{
		engine: et.At(1, 2, v1alpha1.PhaseFailed, stored),
		requests: []v1alpha1.RunRequest{
			{ObjectMeta: named("earlier"), Status: v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestFailed}},
			{ObjectMeta: named("latest"), Status: v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestFailed}},
			{ObjectMeta: named("typo"), Status: v1alpha1.RunRequestStatus{Phase: v1alpha1.RequestRejected, Message: "TENANT is missing."}},
		},
		jobs: []batchv1.Job{{ObjectMeta: named("migrate"), Spec: managed, Status: failed}, {ObjectMeta: named("plain"), Status: failed}, {ObjectMeta: named("unserved"), Spec: managed}},
	}
	s.engine.Status.Request, s.engine.OwnerReferences = &v1alpha1.ServedRequest{UID: "latest"}, []metav1.OwnerReference{{Kind: "Job", UID: "migrate"}}
	const want = "runengine.runengine.dev/migrate\nrunrequest.runengine.dev/earlier\nrunrequest.runengine.dev/typo\njob.batch/unserved\n"
	if code, printed := s.run(t, "list", "--problems", "-o", "name"); code != 1 || printed != want {
		t.Errorf("got %d and:\n%s", code, printed)
	}
	s.expect(t, "list --problems", 1, "rq/typo", "TENANT is missing.", "job/unserved", "The Job has no engine.")
	s.jobs = nil
	s.expect(t, "list --problems", 1, "rq/typo", "Jobs are left out, since you may not list them.")
}

func TestASuggestedCommandKeepsToTheClusterAndTheUserAndHasNoSecret(t *testing.T) {
	s := &troubledCluster{engine: et.At(1, 1, v1alpha1.PhaseFailed, stored)}
	s.engine.Status.RunID, s.engine.Status.Once.Marker = "v7", "marker"
	const flags = `--context=prod --as='ann o'\''neil' --as-group=a --as-group='$b'`
	given := []string{"--context", "prod", "--as", "ann o'neil", "--as-group", "a", "--as-group", "$b", "--token", "s3cret"}
	for _, verb := range []string{"status", "acknowledge"} {
		if _, printed := s.run(t, append([]string{verb, "migrate"}, given...)...); !strings.Contains(printed, "kubectl runengine "+flags+" ") || strings.Contains(printed, "s3cret") {
			t.Errorf("%s printed:\n%s", verb, printed)
		}
	}
	// The flags must be taken where they are put.
	s.expect(t, "--context=prod --as=ann acknowledge migrate", 125, "nothing to acknowledge")
}

func TestAServerIsRepeatedWithoutItsPassword(t *testing.T) {
	for given, want := range map[string]string{"https://ann:s3cret@api:6443/k8s": "https://api:6443/k8s", "ann:s3cret@api:6443": "api:6443", "api": "api"} {
		if got := withoutCredentials(given); got != want {
			t.Errorf("%s became %s", given, got)
		}
	}
}
