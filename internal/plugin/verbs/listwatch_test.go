package verbs

import (
	"net/http"
	"os"
	"path"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/apitest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
)

// forgetfulServer has the engines kept, doomed and reborn at version 1. Its first watch breaks off. By the
// next, it has forgotten that version, doomed is deleted, and another engine has the name reborn.
type forgetfulServer struct{ watches int }

func (s *forgetfulServer) answer(r *http.Request) runtime.Object {
	list := func(version string, uids ...string) runtime.Object {
		engines := &v1alpha1.RunEngineList{ListMeta: metav1.ListMeta{ResourceVersion: version}}
		for _, uid := range uids {
			engine := et.At(1, 1, v1alpha1.PhaseFailed, et.Because(v1alpha1.ReasonRunnerFailed))
			engine.Name, engine.UID = strings.TrimSuffix(uid, "-again"), types.UID(uid)
			engines.Items = append(engines.Items, *engine)
		}
		return engines
	}
	switch query := r.URL.Query(); {
	case path.Base(r.URL.Path) != "runengines":
		return apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, ""))
	case !query.Has("watch") && s.watches == 0:
		return list("1", "doomed", "kept", "reborn")
	case !query.Has("watch"):
		return list("9", "kept", "reborn-again")
	case query.Get("resourceVersion") == "9":
		// Only a refusal ends the verb.
		return apitest.Refusal(apierrors.NewForbidden(schema.GroupResource{}, "", os.ErrPermission))
	}
	s.watches++
	if s.watches == 1 {
		return &corev1.Pod{} // It is no event, so the stream breaks.
	}
	return apitest.Refusal(apierrors.NewResourceExpired("too old"))
}

func TestListWatchShowsWhatWasDeletedWhileItsWatchWasBroken(t *testing.T) {
	const table = "NAME PHASE, doomed Failed, kept Failed, reborn Failed, doomed Gone, reborn Gone, reborn Failed"
	for flag, want := range map[string]string{
		"--problems=false": table,
		"--problems":       table,
		`-o=jsonpath={.metadata.name} - {.metadata.uid}{"\n"}`: "doomed doomed, kept kept, reborn reborn, doomed doomed, reborn reborn, reborn reborn-again",
	} {
		t.Run(flag, func(t *testing.T) {
			t.Parallel()
			stdout, stderr, _ := against(t, new(forgetfulServer).answer, "list", "--watch", flag)
			var got []string
			for line := range strings.Lines(stdout) {
				cells := strings.Fields(line)
				got = append(got, cells[0]+" "+cells[2])
			}
			if strings.Join(got, ", ") != want {
				t.Errorf("it says %q, and prints:\n%s", stderr, stdout)
			}
		})
	}
}
