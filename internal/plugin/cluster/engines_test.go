package cluster

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/plugintest"
	"github.com/runengine/runengine/internal/plugin/predict"
	"github.com/runengine/runengine/internal/testing/apitest"
)

// contestedEngine is an API server with one engine, which someone changes just before the first patch lands.
type contestedEngine struct {
	engine    *v1alpha1.RunEngine
	meanwhile func(*v1alpha1.RunEngine)
}

func (s *contestedEngine) answer(r *http.Request) runtime.Object {
	if strings.HasSuffix(r.URL.Path, "/selfsubjectreviews") {
		return plugintest.Caller("ada")
	}
	if r.Method == http.MethodPatch {
		if s.meanwhile != nil {
			s.meanwhile(s.engine)
			s.engine.ResourceVersion, s.meanwhile = "2", nil
		}
		var patch v1alpha1.RunEngine
		if err := json.NewDecoder(r.Body).Decode(&patch); err != nil || patch.ResourceVersion != "" && patch.ResourceVersion != s.engine.ResourceVersion {
			return apitest.Refusal(apierrors.NewConflict(schema.GroupResource{}, s.engine.Name, err))
		}
		s.engine.Spec.EngineState = patch.Spec.EngineState
	}
	return s.engine
}

func (s *contestedEngine) connect(t *testing.T) *Client {
	t.Helper()
	c, err := New(&rest.Config{Host: apitest.Serve(t, s.answer)}, "shop", nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func anyVersion(*v1alpha1.RunEngine) error { return nil }

func TestNoVerbOverwritesWhatSomeoneHasJustAskedFor(t *testing.T) {
	const active, stop, kill, restart = v1alpha1.EngineStateActive, v1alpha1.EngineStateStop, v1alpha1.EngineStateKill, v1alpha1.EngineStateRestart
	type engine = *v1alpha1.RunEngine
	var (
		stops = func(c *Client, e engine) error {
			_, err := c.Take(t.Context(), e, predict.Stop, anyVersion)
			return err
		}
		restarts = func(c *Client, e engine) error {
			_, err := c.Take(t.Context(), e, predict.Restart, anyVersion)
			return err
		}
		signals = func(state predict.Action) func(*Client, engine) error {
			return func(c *Client, e engine) error { return c.StopRun(t.Context(), e, follow.RunForSpec(e), state) }
		}
		signalsB = func(c *Client, e engine) error {
			e.Spec.RunID, e.Status.Phase = "b", v1alpha1.PhaseCompleted
			return c.StopRun(t.Context(), e, follow.RunForSpec(e), predict.Stop)
		}

		progress  = func(engine) {}
		killed    = func(e engine) { e.Spec.EngineState = kill }
		restarted = func(e engine) { e.Spec.EngineState = restart }
		replaced  = func(e engine) { e.UID = "another" }
		nextRun   = func(e engine) { e.Status.Run = 2 }
	)
	for name, tc := range map[string]struct {
		verb      func(*Client, engine) error
		meanwhile func(engine)
		want      v1alpha1.EngineState
		err       string
	}{
		"stop after a status write":    {verb: stops, meanwhile: progress, want: stop},
		"stop after a kill":            {verb: stops, meanwhile: killed, want: kill},
		"stop of a namesake":           {verb: stops, meanwhile: replaced, want: active, err: "created again"},
		"restart after a status write": {verb: restarts, meanwhile: progress, want: restart},
		"restart of a namesake":        {verb: restarts, meanwhile: replaced, want: active, err: "created again"},
		"restart after a kill and a deletion": {
			verb: restarts, meanwhile: func(e engine) { e.Spec.EngineState, e.DeletionTimestamp = kill, new(metav1.Now()) },
			want: kill, err: "is being deleted",
		},
		"a signal after a status write":   {verb: signals(predict.Stop), meanwhile: progress, want: stop},
		"a signal after a kill":           {verb: signals(predict.Stop), meanwhile: killed, want: kill},
		"a signal after a restart":        {verb: signals(predict.Stop), meanwhile: restarted, want: restart},
		"a second signal after a restart": {verb: signals(predict.Kill), meanwhile: restarted, want: kill},
		"a signal in the next run":        {verb: signals(predict.Stop), meanwhile: nextRun, want: active},
		"a signal for a namesake":         {verb: signals(predict.Stop), meanwhile: replaced, want: active},
		"a signal for a superseded runID": {verb: signalsB, want: active},
	} {
		t.Run(name, func(t *testing.T) {
			read := &v1alpha1.RunEngine{
				TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.Kind},
				ObjectMeta: metav1.ObjectMeta{Name: "migrate", UID: "first", ResourceVersion: "1", Generation: 1},
				Spec:       v1alpha1.RunEngineSpec{EngineState: active, RunID: "a"},
				Status:     v1alpha1.RunEngineStatus{ObservedGeneration: 1, Run: 1, RunID: "a", Phase: v1alpha1.PhaseRunning},
			}
			server := &contestedEngine{engine: read.DeepCopy(), meanwhile: tc.meanwhile}
			err := tc.verb(server.connect(t), read)
			if got := server.engine.Spec.EngineState; got != tc.want || (err == nil) != (tc.err == "") || !strings.Contains(fmt.Sprint(err), tc.err) {
				t.Errorf("engineState is %s and the error %v, want %s and %q", got, err, tc.want, tc.err)
			}
		})
	}
}
