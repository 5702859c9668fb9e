package verbs

import (
	"encoding/json"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/testing/apitest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
)

// lockServer is an API server with the lock shop/db. An engine's name says what state it is in.
type lockServer struct {
	lock *v1alpha1.RunLock
	// patched has the names of the engines that were.
	patched []string
	// meanwhile changes the lock just before the first update lands.
	meanwhile func(*v1alpha1.RunLock)
}

// claimsBy takes engines as NAME, or as NAME@UID for an earlier one of that name.
func claimsBy(engines string) (claims []v1alpha1.LockClaim) {
	for engine := range strings.FieldsSeq(engines) {
		name, _, _ := strings.Cut(engine, "@")
		claims = append(claims, v1alpha1.LockClaim{Namespace: "shop", Engine: name, EngineUID: types.UID("uid-" + strings.ReplaceAll(engine, "@", "-")), Run: 1, Limit: 2, Since: *et.Ago(0)})
	}
	return claims
}

func lockOf(holders, waiters string) *v1alpha1.RunLock {
	return &v1alpha1.RunLock{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "db", ResourceVersion: "1"}, Holders: claimsBy(holders), Waiters: claimsBy(waiters)}
}

func engineCalled(name string) runtime.Object {
	unclean := et.NotCleanedUp("The teardown failed.")
	engine := map[string]*v1alpha1.RunEngine{
		"running":    et.At(1, 1, v1alpha1.PhaseRunning),
		"restarted":  et.At(1, 2, v1alpha1.PhaseInitialized),
		"stuck":      et.At(1, 1, v1alpha1.PhaseFinalizing, unclean),
		"unclean":    et.At(1, 1, v1alpha1.PhaseFailed, unclean, et.WithLock(v1alpha1.LockHeld)),
		"restarting": et.At(1, 1, v1alpha1.PhaseFailed, unclean, func(e *v1alpha1.RunEngine) { e.Spec.EngineState = v1alpha1.EngineStateRestart }),
		"ended":      et.At(1, 1, v1alpha1.PhaseCompleted),
		"waiting":    et.At(1, 1, v1alpha1.PhaseInitialized),
	}[name]
	switch {
	case name == "secret":
		return apitest.Refusal(apierrors.NewForbidden(schema.GroupResource{}, name, os.ErrPermission))
	case engine == nil:
		return apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, name))
	}
	engine.Name, engine.UID = name, types.UID("uid-"+name)
	return engine
}

func (s *lockServer) answer(r *http.Request) runtime.Object {
	switch folder, name := path.Split(r.URL.Path); {
	case name == "pods":
		pod := corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "left-1-1"}, Status: corev1.PodStatus{Phase: corev1.PodFailed}}
		if strings.HasSuffix(r.URL.Query().Get("labelSelector"), "=uid-outlived") {
			pod.Status.Phase = corev1.PodRunning
		}
		return &corev1.PodList{Items: []corev1.Pod{pod}}
	case name == "runlocks":
		return &v1alpha1.RunLockList{Items: []v1alpha1.RunLock{*s.lock}}
	case strings.HasSuffix(folder, "/runengines/"):
		if r.Method == http.MethodPatch {
			s.patched = append(s.patched, name)
		}
		return engineCalled(name)
	case name != "db":
		return apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, name))
	case r.Method == http.MethodDelete:
		s.lock = nil
		return &metav1.Status{Code: http.StatusOK}
	case r.Method == http.MethodPut:
		if s.meanwhile != nil {
			s.meanwhile(s.lock)
			s.lock.ResourceVersion, s.meanwhile = "2", nil
		}
		var update v1alpha1.RunLock
		if err := json.NewDecoder(r.Body).Decode(&update); err != nil || update.ResourceVersion != s.lock.ResourceVersion {
			return apitest.Refusal(apierrors.NewConflict(schema.GroupResource{}, name, err))
		}
		s.lock = &update
	}
	return s.lock
}

func TestUnlockFreesOnlyWhatIsSafeOrForced(t *testing.T) {
	for _, tc := range []struct {
		name, args   string
		before, want *v1alpha1.RunLock
		says         string
	}{
		{"unclean", "db", lockOf("unclean", "waiting"), lockOf("", "waiting"), "which run 1 of engine shop/unclean held. Next is run 1 of engine shop/waiting.\nWarning: Its cleanup was unfinished. The teardown failed."},
		{"as -o name prints it", "runlock.runengine.dev/db", lockOf("ended", "waiting"), lockOf("", "waiting"), "Freed lock db"},
		{"gone", "db", lockOf("gone", "waiting"), lockOf("", "waiting"), "never confirmed"},
		{"gone, and its name waits", "db --holder waiting", lockOf("waiting@old", "waiting"), lockOf("", "waiting"), "Freed"},
		{"forced", "db --force", lockOf("running", "waiting"), lockOf("", "waiting"), "may overlap"},
		{"forced past a pod", "db --force", lockOf("outlived", "waiting"), lockOf("", "waiting"), "left-1-1 has not ended"},
		{"forced unseen", "db --force", lockOf("secret", "waiting"), lockOf("", "waiting"), "Freed"},
		{"one of several", "db --holder shop/unclean", lockOf("running unclean", ""), lockOf("running", ""), "It still has 1 holder."},
		{"one of two namesakes", "db --holder uid-gone-a", lockOf("gone@a gone@b", ""), lockOf("gone@b", ""), "Freed"},
		{"a waiter that is gone", "db --holder gone", lockOf("running", "gone waiting"), lockOf("running", "waiting"), "from the waiters"},

		{"running", "db", lockOf("running", ""), nil, "stop running -n shop"},
		{"in a stuck cleanup", "db", lockOf("stuck", ""), nil, "still going on"},
		{"about to restart", "db", lockOf("restarting", ""), nil, "still going on"},
		{"in its next run", "db", lockOf("restarted", ""), nil, "still going on"},
		{"outlived by a pod", "db", lockOf("outlived", ""), nil, "pod left-1-1"},
		{"unreadable", "db", lockOf("secret", ""), nil, "You may not read the engine"},
		{"several", "db --force", lockOf("unclean gone", ""), nil, "--holder: shop/unclean, shop/gone"},
		{"namesakes", "db --holder gone", lockOf("gone@a gone@b", ""), nil, "uid-gone-a (shop/gone, since"},
		{"a live waiter", "db --holder waiting --force", lockOf("running", "waiting"), nil, "stop waiting -n shop"},
		{"no holder", "db", lockOf("", "gone"), nil, "has no holder"},
		{"a stranger", "db --holder other", lockOf("unclean", ""), nil, "neither holds"},
		{"an empty holder", "db --holder=", lockOf("unclean", ""), nil, "--holder is empty"},
		{"another lock", "other", lockOf("unclean", ""), nil, "there is no lock other in namespace shop"},
		{"no lock", "", lockOf("unclean", ""), nil, "name one lock"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s, wantCode := &lockServer{lock: tc.before.DeepCopy()}, 0
			if tc.want == nil {
				tc.want, wantCode = tc.before, int(exitFailed)
			}
			_, said, code := against(t, s.answer, strings.Fields("unlock "+tc.args)...)
			if code != wantCode || !strings.Contains(said, tc.says) {
				t.Errorf("it exits %d with %q, want %d with %q", code, said, wantCode, tc.says)
			}
			s.wantClaims(t, tc.want)
		})
	}
}

func (s *lockServer) wantClaims(t *testing.T, want *v1alpha1.RunLock) {
	t.Helper()
	if diff := cmp.Diff([][]v1alpha1.LockClaim{want.Holders, want.Waiters}, [][]v1alpha1.LockClaim{s.lock.Holders, s.lock.Waiters}); diff != "" {
		t.Errorf("the holders and waiters (-want +got):\n%s", diff)
	}
}

func TestUnlockDeletesALockThatNobodyWants(t *testing.T) {
	s := &lockServer{lock: lockOf("gone", "")}
	if _, said, code := against(t, s.answer, "unlock", "db"); code != 0 || s.lock != nil {
		t.Errorf("it exits %d with %q, and leaves %v", code, said, s.lock)
	}
}

func TestUnlockLeavesTheEmptyLockToTheManagerOfAnEngineThatExists(t *testing.T) {
	s := &lockServer{lock: lockOf("unclean", "")}
	if _, said, code := against(t, s.answer, "unlock", "db"); code != 0 || s.lock == nil || !slices.Equal(s.patched, []string{"unclean"}) {
		t.Errorf("it exits %d with %q, leaves %v and patches %v", code, said, s.lock, s.patched)
	}
}

func TestUnlockKeepsAWaiterThatHasJustArrived(t *testing.T) {
	s := &lockServer{lock: lockOf("unclean", ""), meanwhile: func(lock *v1alpha1.RunLock) { lock.Waiters = claimsBy("waiting") }}
	against(t, s.answer, "unlock", "db")
	s.wantClaims(t, lockOf("", "waiting"))
}

func TestUnlockNeverFreesWhoeverCameNext(t *testing.T) {
	nextRun := lockOf("running", "")
	nextRun.Holders[0].Run = 2
	for _, next := range []*v1alpha1.RunLock{lockOf("waiting", ""), nextRun} {
		s := &lockServer{lock: lockOf("running", "waiting"), meanwhile: next.DeepCopyInto}
		if _, said, code := against(t, s.answer, "unlock", "db", "--force"); code != int(exitFailed) || !strings.Contains(said, "Nothing was freed") {
			t.Errorf("it exits %d with %q", code, said)
		}
		s.wantClaims(t, next)
	}
}

func TestLocksShowsHoldersAndThenWaitersInOrder(t *testing.T) {
	s := &lockServer{lock: lockOf("running unclean gone secret ended", "waiting running@old \x1b[2J")}
	shown, _, _ := against(t, s.answer, "locks")
	var got []string
	for line := range strings.Lines(shown) {
		cells := strings.Fields(line)
		got = append(got, strings.Join([]string{cells[0], cells[1], cells[2], cells[6]}, " "))
	}
	want := []string{
		"LOCK PLACE ENGINE STATE", "db holder running Running", "db holder unclean Unclean", "db holder gone Gone", "db holder secret Unknown",
		"db holder ended Ended", "db 1 waiting Waiting", "db 2 running Gone", "db 3 " + describe.OneLine("\x1b[2J") + " Gone",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the table (-want +got):\n%s", diff)
	}
	if names, _, _ := against(t, s.answer, "locks", "-A", "-o", "name"); names != "runlock.runengine.dev/db\n" {
		t.Errorf("-o name prints %q", names)
	}
}

func TestStatusDoesNotClaimALockThatWasFreed(t *testing.T) {
	shown, _, _ := against(t, (&lockServer{}).answer, "status", "unclean")
	if !strings.Contains(shown, "cluster.db, Released") || strings.Contains(shown, "unlock") {
		t.Errorf("it shows:\n%s", shown)
	}
}
