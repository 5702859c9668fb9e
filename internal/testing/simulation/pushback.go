package simulation

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
)

const (
	refusalWords = "the cluster says no"
	// standOff is how long the refusals that a history leaves in place are sat out.
	standOff = 4 * time.Minute
	// maxRefused is well over what the backoffs allow in that time, and under one a second.
	maxRefused = 200
	// maxRefusedPerRequest is added for each RunRequest, whose status is written by itself.
	maxRefusedPerRequest = 40

	storeStatus = "store run"
	dropInputs  = "delete each"
)

// refusable has each kind of request that the manager makes, by its verb and the next word,
// as often as it should be drawn.
var refusable = []string{
	"create Pod", "create Pod", "create Pod", "delete Pod", "patch Pod", "read Pod", "read Job", "delete Job", "read Event", "patch RunEngine", "read RunEngine",
	storeStatus, "create ControllerRevision", "read ControllerRevision", dropInputs, "create RunRecord", "update RunRecord",
	"create RunLock", "update RunLock", "create RunMarker", "update RunMarker", "store request", "read RunRequest",
}

// surroundings are what else is in the namespace, for the whole of a history.
type surroundings struct {
	// podQuota is for count/pods, or 0. It counts one engine's pods, and holds up only the manager.
	podQuota int
	// replicaSet selects the template's labels, and has all the pods that it wants.
	replicaSet bool
	// lacksPolicy lets anyone forge an approval.
	lacksPolicy bool
}

// pushback is what the cluster refuses now, and what it has refused.
type pushback struct {
	refusing, everRefused map[string]bool
	refused               int
	// warned is true once an event has had a refusal's words.
	warned          bool
	lastPassRefused bool
	// jobsExcused has the UIDs of the engines whose status has named a Job, or all Jobs, as left behind.
	jobsExcused    map[string]bool
	everKilled     bool
	recordTroubles []recordTrouble
	recordsGivenUp []string
}

func (w *world) refusalChanges(c *choice) {
	if len(w.refusing) > 0 && c.oneIn(2) {
		w.narrate("the refusals are lifted")
		clear(w.refusing)
		return
	}
	request := pick(c, refusable...)
	w.narrate("from now on the cluster refuses to %s", request)
	w.refusing[request] = true
}

// refusal is a policy's for a write, with other words each time, and a missing right's for a read.
func (w *world) refusal(verb, what string) error {
	kind, _, _ := strings.Cut(what, " ")
	request := verb + " " + kind
	if !w.refusing[request] {
		return nil
	}
	w.refused++
	for _, wl := range w.workloads {
		wl.evidenceRefused = wl.evidenceRefused || request == "read Event" && wl.main.exitedZero()
	}
	w.everRefused[request] = true
	w.tally["a refusal to "+request]++
	w.narrate("  manager may not %s %s", verb, what)
	if verb == "read" {
		return apierrors.NewForbidden(schema.GroupResource{Resource: kind}, "", errors.New(refusalWords))
	}
	return apierrors.NewForbidden(schema.GroupResource{Resource: kind}, "", fmt.Errorf("denied request: %s, for request %d", refusalWords, w.refused))
}

func (w *world) quotaRefusal(created client.Object) error {
	if _, isPod := created.(*corev1.Pod); !isPod || w.podQuota == 0 {
		return nil
	}
	used := filter(w.workloads, func(wl *workload) bool {
		return wl.pod != nil && string(wl.engine) == created.GetLabels()[v1alpha1.LabelEngineUID]
	})
	if len(used) < w.podQuota {
		return nil
	}
	w.tally["a full quota"]++
	return apierrors.NewForbidden(corev1.Resource("pods"), created.GetName(), errors.New("exceeded quota: few, requested: count/pods=1"))
}

// adopt has the ReplicaSet take one of the manager's pods that has no controller, and scale it away.
func (w *world) adopt(object client.Object) bool {
	wl := w.workloadOf(object)
	if !w.replicaSet || wl == nil || wl.origin.Run == 0 || metav1.GetControllerOf(object) != nil || object.GetDeletionTimestamp() != nil || podstatus.Finished(wl.pod) {
		return false
	}
	w.narrate("a ReplicaSet adopts %s, and deletes it", wl.name)
	if wl.isTeardown() && wl.bornWithoutController && !w.everRefused["read ControllerRevision"] && !w.everRefused["create ControllerRevision"] {
		w.breaks(tearsDown, "%s had no controller", wl.name)
	}
	wl.disturbed = true
	w.remove(object, nil, "")
	return true
}

// Eventf makes the world the manager's recorder.
func (w *world) Eventf(_, _ runtime.Object, _, _, _, _ string, args ...any) {
	note, _ := args[0].(string)
	w.warned = w.warned || strings.Contains(note, refusalWords)
}

// sitOutRefusals plays a cluster that never gives in, and then lifts the refusals.
func (w *world) sitOutRefusals() {
	if len(w.refusing) > 0 {
		w.narrate("the cluster goes on refusing to %v", slices.Sorted(maps.Keys(w.refusing)))
		if teardown := w.manifest.Spec.Cleanup.Teardown; teardown != nil && ptr.Deref(teardown.HoldDeletion, true) {
			w.userDeletes(new(choice))
		}
		before, end := w.refused, w.now.Add(standOff)
		for round := 0; w.broken == nil && round < 2*maxRefused && w.now.Before(end) && w.nextEvent(); round++ {
		}
		if w.allCatchUp(); w.refused-before > maxRefused+maxRefusedPerRequest*len(w.requestObjects()) {
			w.breaks(comesToRest, "the manager is refused %d times in %s", w.refused-before, standOff)
		}
		w.checkRefusalIsShown()
		w.narrate("the refusals are lifted")
		clear(w.refusing)
	}
}

// checkRefusalIsShown is for an engine that has had all the time it needs.
func (w *world) checkRefusalIsShown() {
	engine := w.engine
	if engine == nil {
		return
	}
	atRest := engine.Status.Phase.Final() && enginestate.AnswersSpec(engine) && (!enginestate.HasFinalizer(engine) || w.mayKeepFinalizer(engine))
	stored, _ := json.Marshal(engine.Status) // An API type always encodes.
	shown := strings.Contains(string(stored), refusalWords) || w.refusing[storeStatus] && w.warned
	waitsForOthers := enginestate.Unclean(&engine.Status) || enginestate.WaitsForPerson(&engine.Status) || w.queuesBehindAnother(engine)
	if !atRest && !shown && w.lastPassRefused && !waitsForOthers {
		w.breaks(noSilentWait, "the engine stays %s/%s, and does not say what is refused: %s", engine.Status.Phase, engine.Status.Reason, engine.Status.Message)
	}
}

// dealWithLeftovers is a person who removes what a status has named, or a kill has given up on.
func (w *world) dealWithLeftovers() bool {
	i := slices.IndexFunc(w.objects, func(object client.Object) bool {
		wl, uid := w.workloadOf(object), object.GetLabels()[v1alpha1.LabelEngineUID]
		switch {
		case object.GetDeletionTimestamp() != nil:
			return false
		case wl != nil:
			return wl.givenUp && wl.origin.Run == 0 && !podstatus.Finished(wl.pod)
		case kindOf(object) == "Job":
			return w.jobsExcused[uid]
		}
		return kindOf(object) == "ControllerRevision" && w.everRefused[dropInputs] && w.everKilled && (w.engine == nil || w.engine.Status.Phase.Final())
	})
	if i >= 0 {
		w.narrate("a person deletes %s", w.objects[i].GetName())
		w.remove(w.objects[i], nil, metav1.DeletePropagationForeground)
	}
	return i >= 0
}

func (w *world) checkQuotaWasFreed(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	status := &engine.Status
	failsNow := enginestate.TeardownIs(status, v1alpha1.TeardownFailed) && !enginestate.TeardownIs(before, v1alpha1.TeardownFailed)
	if failsNow && strings.Contains(status.Teardown.Message, "exceeded quota") && len(w.everRefused) == 0 && !w.everKilled && status.Cleanup == nil {
		w.breaks(tearsDown, "the teardown fails for a quota, and no finished pod was removed")
	}
}

func (w *world) noteJobsLeftBehind(engine *v1alpha1.RunEngine) {
	if left := engine.Status.Cleanup; left != nil && (len(left.Unswept) > 0 || slices.ContainsFunc(left.Unconfirmed, func(l v1alpha1.Leftover) bool { return l.Kind == "Job" })) {
		w.jobsExcused[string(engine.UID)] = w.everRefused["read Job"] || w.everRefused["delete Job"]
	}
}
