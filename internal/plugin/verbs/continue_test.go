package verbs

import (
	"encoding/json"
	"errors"
	"net/http"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/apitest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// failedQueue has done acme, has failed at globex, and has not come to hooli.
func failedQueue(name string, changes ...et.Change) *v1alpha1.RunEngine {
	return et.At(1, 1, v1alpha1.PhaseFailed, append([]et.Change{func(engine *v1alpha1.RunEngine) {
		engine.Name, engine.Labels = name, map[string]string{"kind": "migration"}
		engine.Spec.EngineState, engine.Spec.Workers = v1alpha1.EngineStateActive, &v1alpha1.WorkersSpec{Values: []string{"acme", "globex", "hooli"}}
		engine.Status.Reason, engine.Status.ExitCode, engine.Status.MayHaveStarted = v1alpha1.ReasonRunnerFailed, new(int32(3)), true
		engine.Status.Queue = &v1alpha1.QueueStatus{Total: 3, Succeeded: 1, SucceededIndexes: "0", Failed: 1, FailedIndexes: "1"}
		engine.Status.Workers = []v1alpha1.WorkerStatus{
			{Value: "acme", Reason: v1alpha1.ReasonRunnerSucceeded}, {Index: 1, Value: "globex", Reason: v1alpha1.ReasonRunnerFailed},
		}
	}}, changes...)...)
}

func inPhase(phase v1alpha1.Phase, reason v1alpha1.Reason) et.Change {
	return func(engine *v1alpha1.RunEngine) { engine.Status.Phase, engine.Status.Reason = phase, reason }
}

// engineServer has engines, and notes what is asked of them.
type engineServer struct {
	engines []*v1alpha1.RunEngine
	// meanwhile changes an engine just before its first patch lands.
	meanwhile et.Change
	patched   []string
	requests  []v1alpha1.RunRequestSpec
}

func (s *engineServer) answer(r *http.Request) runtime.Object {
	name := path.Base(r.URL.Path)
	i := slices.IndexFunc(s.engines, func(engine *v1alpha1.RunEngine) bool { return engine.Name == name })
	switch {
	case name == "selfsubjectreviews":
		return &authenticationv1.SelfSubjectReview{}
	case name == "runengines":
		list := &v1alpha1.RunEngineList{}
		for _, engine := range slices.Backward(s.engines) {
			list.Items = append(list.Items, *engine)
		}
		return list
	case name == "runrequests" && r.Method == http.MethodGet:
		return &v1alpha1.RunRequestList{}
	case name == "runrequests":
		request := &v1alpha1.RunRequest{}
		_ = json.NewDecoder(r.Body).Decode(request) // The test sees an empty one.
		s.requests, request.Status.EngineUID = append(s.requests, request.Spec), "taken"
		return request
	case i < 0:
		return apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, name))
	case r.Method == http.MethodPatch && s.meanwhile != nil:
		s.meanwhile(s.engines[i])
		s.meanwhile = nil
		return apitest.Refusal(apierrors.NewConflict(schema.GroupResource{}, name, errors.New("changed")))
	case r.Method == http.MethodPatch:
		_ = json.NewDecoder(r.Body).Decode(s.engines[i]) // The test sees the earlier state.
		s.patched = append(s.patched, name+"="+string(s.engines[i].Spec.EngineState))
	}
	return s.engines[i]
}

func TestContinueSaysWhatItSkipsOrWhyItRefuses(t *testing.T) {
	tornDown := func(engine *v1alpha1.RunEngine) {
		engine.Status.Teardown = &v1alpha1.TeardownStatus{State: v1alpha1.TeardownSucceeded}
	}
	teardownDue := func(engine *v1alpha1.RunEngine) {
		engine.Status.Phase, engine.Status.Inputs.Teardown, engine.Status.Attempts = v1alpha1.PhaseFinalizing, true, []v1alpha1.Attempt{{MayHaveStarted: true}}
	}
	survives := func(engine *v1alpha1.RunEngine) { engine.Spec.Workers.SurvivesTeardown = true }
	refusedList := func(engine *v1alpha1.RunEngine) {
		engine.Status.Queue, engine.Status.Workers, engine.Status.Continues = &v1alpha1.QueueStatus{}, nil, &v1alpha1.Continuation{SucceededIndexes: "0-4"}
	}
	for name, tc := range map[string]struct {
		changes   []et.Change
		meanwhile et.Change
		says      string
		asks      bool
	}{
		"a failure":                {nil, nil, "skips the 1 worker that succeeded: acme.\nIt runs the rest of the list. These had failed: globex.\n", true},
		"the failed value removed": {[]et.Change{func(e *v1alpha1.RunEngine) { e.Spec.Workers.Values = []string{"acme"} }}, nil, "nothing is left to run", true},
		"a teardown":               {[]et.Change{tornDown}, nil, "Warning: The teardown may have undone the work of the 1 worker that succeeded", true},
		"a teardown to come":       {[]et.Change{teardownDue}, nil, "Warning: The teardown may have undone", true},
		"a teardown it survives":   {[]et.Change{tornDown, survives}, nil, "skips the 1 worker", true},
		"a list that was refused":  {[]et.Change{refusedList}, nil, "skips the 5 workers that succeeded.", true},
		"unclear work":             {[]et.Change{inPhase(v1alpha1.PhaseInitialized, v1alpha1.ReasonWaitingForRestart)}, nil, "Warning: This overrules once", true},
		"damage":                   {[]et.Change{et.NotCleanedUp("Pod p is left.")}, nil, "Pod p is left. Deal with that, and say so first: kubectl runengine", false},
		"acknowledged damage":      {[]et.Change{et.NotCleanedUp("Pod p is left."), et.Acknowledged}, nil, "continues as run 2", true},
		"a run under way":          {[]et.Change{inPhase(v1alpha1.PhaseRunning, "")}, nil, "run 1 of engine a is under way", false},
		"a restart that waits":     {[]et.Change{et.WithState(v1alpha1.EngineStateRestart)}, nil, "asked for another run already", false},
		"a new runID":              {[]et.Change{func(e *v1alpha1.RunEngine) { e.Spec.RunID = "b" }}, nil, "other work", false},
		"no run":                   {[]et.Change{func(e *v1alpha1.RunEngine) { e.Status.Run = 0 }}, nil, "no run to continue", false},
		"another run meanwhile":    {nil, func(e *v1alpha1.RunEngine) { e.Status.Run = 2 }, "gone on to another run, meanwhile", false},
		"another status meanwhile": {nil, func(e *v1alpha1.RunEngine) { e.Status.Message = "More." }, "continues as run 2", true},
	} {
		server := &engineServer{engines: []*v1alpha1.RunEngine{failedQueue("a", tc.changes...)}, meanwhile: tc.meanwhile}
		_, stderr, code := against(t, server.answer, "continue", "a")
		if !strings.Contains(stderr, tc.says) || (code == 0) != tc.asks || slices.Equal(server.patched, []string{"a=continue"}) != tc.asks {
			t.Errorf("%s: it wrote %q, and exits %d with %q", name, server.patched, code, stderr)
		}
	}
}

func TestOnlyAContinueByNameRepeatsUnclearWorkAndWarnsOfIt(t *testing.T) {
	once := func(engine *v1alpha1.RunEngine) {
		engine.Spec.RunID, engine.Status.RunID, engine.Status.Settings = "41", "41", &v1alpha1.RunSettings{Once: true}
	}
	alone := func(attempt v1alpha1.Attempt) et.Change {
		return func(engine *v1alpha1.RunEngine) {
			attempt.MayHaveStarted = true
			engine.Spec.Workers, engine.Status.Queue, engine.Status.Workers, engine.Status.Attempts = nil, nil, nil, []v1alpha1.Attempt{attempt}
		}
	}
	stopped := inPhase(v1alpha1.PhaseStopped, v1alpha1.ReasonStopRequested)
	for name, tc := range map[string]struct {
		changes []et.Change
		unclear bool
	}{
		"a lost runner":       {[]et.Change{once, alone(v1alpha1.Attempt{Reason: v1alpha1.ReasonRunnerLost})}, true},
		"an exit 0 in a stop": {[]et.Change{once, stopped, alone(v1alpha1.Attempt{Reason: v1alpha1.ReasonStopRequested, ExitCode: new(int32(0))})}, true},
		"a stopped queue":     {[]et.Change{once, stopped, func(e *v1alpha1.RunEngine) { e.Status.Queue.UnclearIndexes = "1" }}, true},
		"a plain failure":     {[]et.Change{once, alone(v1alpha1.Attempt{Reason: v1alpha1.ReasonRunnerFailed, ExitCode: new(int32(1))})}, false},
		"a failed worker":     {[]et.Change{once}, false},
	} {
		server := &engineServer{engines: []*v1alpha1.RunEngine{failedQueue("a", tc.changes...)}}
		_, stderr, _ := against(t, server.answer, "continue", "-l=kind=migration")
		expect.Equal(t, name+" is left alone: "+stderr, len(server.patched) == 0, tc.unclear)
		server = &engineServer{engines: []*v1alpha1.RunEngine{failedQueue("a", tc.changes...)}}
		_, stderr, _ = against(t, server.answer, "continue", "a")
		expect.Equal(t, name+" gets a warning: "+stderr, strings.Contains(stderr, "Warning: This overrules once"), tc.unclear)
	}
}

func TestContinueAsksWithTheLastValuesWhereOnlyARequestStartsARun(t *testing.T) {
	for _, which := range []string{"a", "-l=kind=migration"} {
		server := &engineServer{engines: []*v1alpha1.RunEngine{failedQueue("a", et.NeedingTenant, func(engine *v1alpha1.RunEngine) {
			engine.Status.Parameters = map[string]string{"TENANT": "acme", "DRY": "false", "REMOVED": "x"}
		})}}
		_, stderr, code := against(t, server.answer, "continue", which, "--reason", "INC-7")
		want := []v1alpha1.RunRequestSpec{{Engine: "a", Continue: true, Reason: "INC-7", Parameters: map[string]v1alpha1.ParameterValue{"TENANT": "acme", "DRY": "false"}}}
		if code != 0 || len(server.patched) > 0 || !reflect.DeepEqual(server.requests, want) {
			t.Errorf("it asked for %+v, wrote %q, and exits %d with %q", server.requests, server.patched, code, stderr)
		}
	}
}

func TestASelectorTakesSeveralEngines(t *testing.T) {
	done, busy := inPhase(v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded), inPhase(v1alpha1.PhaseRunning, "")
	for _, tc := range []struct {
		args, patched string
		code          int
		says          []string
	}{
		{"continue -l kind=migration", "a=continue e=continue", 125, []string{
			"shop/b: it has completed, so it is left alone.", "shop/c: a run is under way", "error: shop/d: run 1 of engine d has left something",
			"Asked 2 of 5 engines to continue, and left 2 alone.",
		}},
		{"restart -l kind=migration", "a=restart b=restart c=restart d=restart e=restart", 0, []string{"shop/a: A restart begins anew", "Asked 5 of 5 engines to restart."}},
		{"restart -l kind=other", "", 0, []string{"its labels have changed"}},
		{"restart -l kind=migration --follow", "", 125, []string{"use wait"}},
		{"restart -l kind=migration a", "", 125, []string{"not both"}},
		{"restart --selector=", "", 125, []string{"--selector is empty"}},
		{"continue -A", "", 125, []string{"only with --selector"}},
	} {
		server := &engineServer{engines: []*v1alpha1.RunEngine{
			failedQueue("a"), failedQueue("b", done), failedQueue("c", busy), failedQueue("d", et.NotCleanedUp("Pod p is left.")), failedQueue("e"),
		}}
		_, stderr, code := against(t, server.answer, strings.Fields(tc.args)...)
		expect.Contains(t, tc.args, stderr, tc.says...)
		if got := strings.Join(server.patched, " "); got != tc.patched || code != tc.code {
			t.Errorf("%s: it wrote %q, and exits %d", tc.args, got, code)
		}
	}
	if _, stderr, code := against(t, (&engineServer{}).answer, "wait", "-l", "kind=typo"); code != 125 || !strings.Contains(stderr, "there is no engine with kind=typo") {
		t.Errorf("with no engine it exits %d with %q", code, stderr)
	}
}

func TestWaitForSeveralExitsAsTheFirstThatDidNotComplete(t *testing.T) {
	server := &engineServer{engines: []*v1alpha1.RunEngine{
		failedQueue("a", inPhase(v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)), failedQueue("b"), failedQueue("c", inPhase(v1alpha1.PhaseFailed, v1alpha1.ReasonTimedOut)),
	}}
	stdout, stderr, code := against(t, server.answer, "wait", "-l", "kind=migration", "-o", "jsonpath={.items[*].metadata.name}")
	expect.Contains(t, "stderr", stderr, "shop/c: TimedOut", "1 of 3 engines completed. These did not: shop/b, shop/c.", " continue b -n shop --follow")
	if code != 3 || stdout != "a b c" {
		t.Errorf("it exits %d with %q", code, stdout)
	}
}
