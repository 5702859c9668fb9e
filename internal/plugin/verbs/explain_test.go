package verbs

import (
	"net/http"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/testing/apitest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
)

func TestADryRunSaysTheSameAndWritesNothing(t *testing.T) {
	running, onRequest := inPhase(v1alpha1.PhaseRunning, v1alpha1.ReasonRunnerStarted), et.NeedingTenant
	withValue := func(engine *v1alpha1.RunEngine) { engine.Status.Parameters = map[string]string{"TENANT": "acme"} }
	for args, tc := range map[string]struct {
		changes []et.Change
		says    string
	}{
		"stop a --wait=false":         {[]et.Change{running}, "Run 1 ends as Stopped."},
		"stop a --force --wait=false": {[]et.Change{running}, "Each pod gets 1 second to stop, unless it is stopping already."},
		"restart a":                   {nil, "A restart begins anew: unlike continue, it repeats the 1 worker that succeeded."},
		"restart -l kind=migration":   {[]et.Change{running}, "Then run 2 starts."},
		"continue a":                  {nil, "Run 2 starts, and continues run 1."},
		"continue a --reason=again":   {[]et.Change{onRequest, withValue}, `It has the values DRY="true" TENANT="acme".`},
		"continue -l kind=migration":  {[]et.Change{onRequest, withValue}, "The next run skips the 1 worker"},
		"start a -p TENANT=x -d":      {[]et.Change{onRequest}, `It has the values DRY="true" TENANT="x".`},
	} {
		for _, dry := range []bool{false, true} {
			server := &engineServer{engines: []*v1alpha1.RunEngine{failedQueue("a", tc.changes...)}}
			_, stderr, code := against(t, server.answer, strings.Fields(args+text.OnlyIf(dry, " --dry-run"))...)
			if wrote := len(server.patched)+len(server.requests) > 0; code != 0 || wrote == dry || !strings.Contains(stderr, tc.says) {
				t.Errorf("%s, dry: %v, wrote: %v, exits %d with:\n%s", args, dry, wrote, code, stderr)
			}
		}
	}
}

func TestADryRunOfStopAllOrOfAnAcknowledgementWritesNothing(t *testing.T) {
	for args, says := range map[string]string{"stop --all": "shop/b: Run 1 ends as Stopped.", "acknowledge a": "dealt with run 1: Pod p is left."} {
		server := &engineServer{engines: []*v1alpha1.RunEngine{failedQueue("a", et.NotCleanedUp("Pod p is left.")), failedQueue("b", inPhase(v1alpha1.PhaseRunning, ""))}}
		if _, stderr, code := against(t, server.answer, strings.Fields(args+" --dry-run")...); code != 0 || len(server.patched) > 0 || !strings.Contains(stderr, says) {
			t.Errorf("%s wrote %v, and exits %d with:\n%s", args, server.patched, code, stderr)
		}
	}
}

func TestARestartWhoseAnswerIsLostIsFoundOrLeftInDoubt(t *testing.T) {
	for stored, says := range map[bool]string{true: "Engine a restarts as run 2.", false: "the restart may have been stored all the same"} {
		server := &engineServer{engines: []*v1alpha1.RunEngine{failedQueue("a")}}
		_, stderr, code := against(t, func(r *http.Request) runtime.Object {
			if r.Method != http.MethodPatch {
				return server.answer(r)
			}
			if stored {
				server.answer(r)
				// The manager has served it already.
				server.engines[0].Spec.EngineState, server.engines[0].Status.Run = v1alpha1.EngineStateActive, 2
			}
			return apitest.Refusal(apierrors.NewTimeoutError("no answer", 0))
		}, "restart", "a")
		if (code == 0) != stored || len(server.patched) > 1 || !strings.Contains(stderr, says) {
			t.Errorf("stored: %v. It wrote %v, and exits %d with:\n%s", stored, server.patched, code, stderr)
		}
	}
}
