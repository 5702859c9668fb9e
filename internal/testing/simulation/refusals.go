package simulation

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	refusalWords = "the cluster says no"
	// standOff is how long the refusals that a history leaves in place are sat out.
	standOff = 4 * time.Minute
	// maxRefused is well over what the backoffs allow in that time, and under one a second.
	maxRefused = 200
	// maxRefusedPerRequest is added for each RunRequest, whose status is written by itself.
	maxRefusedPerRequest = 40
)

// refusable has each kind of call that the manager makes, as often as it should be drawn.
var refusable = []callKind{
	{creates, kindPod},
	{creates, kindPod},
	{creates, kindPod},
	{deletes, kindPod},
	{patches, kindPod},
	{reads, kindPod},
	{reads, kindJob},
	{deletes, kindJob},
	{reads, kindEvent},
	{patches, kindEngine},
	{reads, kindEngine},
	{stores, kindEngine},
	{creates, kindRevision},
	{reads, kindRevision},
	{deletes, kindRevision},
	{creates, kindRecord},
	{updates, kindRecord},
	{creates, kindLock},
	{updates, kindLock},
	{creates, kindMarker},
	{updates, kindMarker},
	{stores, kindRequest},
	{reads, kindRequest},
	{reads, kindFreeze},
}

// refusals are what the cluster refuses now, and how often it has.
type refusals struct {
	refusing                  []callKind
	refused, refusedInEarnest int
	// warned is true once an event has had the words of one that still stands.
	warned bool
	// lastPassRefused is true if that has kept the engine's last pass from getting on.
	lastPassRefused bool
}

func (w *world) refusalChanges(c *choice) {
	if len(w.refusing) > 0 && c.oneIn(2) {
		w.liftRefusals()
		return
	}
	w.refuse(pick(c, refusable...))
}

func (w *world) refuse(kind callKind) {
	w.narrate("from now on the cluster refuses to %s", kind)
	w.refusing = append(w.refusing, kind)
}

func (w *world) liftRefusals() {
	w.narrate("the refusals are lifted")
	w.refusing, w.warned = nil, false
}

// refusal is a policy's for a write, with other words each time, and a missing right's for a read.
func (w *world) refusal(c call) error {
	if !slices.Contains(w.refusing, c.callKind) {
		return nil
	}
	w.refused++
	// The dry run of a ControllerRevision only asks whether the namespace is being deleted.
	if !c.dryRun || c.kind != kindRevision {
		w.refusedInEarnest++
	}
	w.tally["a refusal to "+c.callKind.String()]++
	w.narrate("  manager may not %s", c)
	if c.verb == reads {
		return apierrors.NewForbidden(schema.GroupResource{Resource: c.kind}, "", errors.New(refusalWords))
	}
	w.pass.metPolicy = w.pass.metPolicy || c.callKind == callKind{creates, kindPod}
	return apierrors.NewForbidden(schema.GroupResource{Resource: c.kind}, "", fmt.Errorf("denied request: %s, for call %d", refusalWords, w.refused))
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
	w.pass.metQuota = true
	return apierrors.NewForbidden(corev1.Resource("pods"), created.GetName(), errors.New("exceeded quota: few, requested: count/pods=1"))
}

// Eventf makes the world the manager's recorder.
func (w *world) Eventf(_, _ runtime.Object, _, _, _, _ string, args ...any) {
	note, _ := args[0].(string)
	w.warned = w.warned || strings.Contains(note, refusalWords)
}

// sitOutRefusals plays a cluster that never gives in, and then lifts the refusals.
func (w *world) sitOutRefusals() {
	if len(w.refusing) == 0 {
		return
	}
	w.narrate("the cluster goes on refusing to %v", w.refusing)
	if w.manifest.Spec.Cleanup.Teardown != nil && w.holdsDeletions() {
		w.userDeletes(new(choice))
	}
	before, end := w.refused, w.now.Add(standOff)
	for range 2 * maxRefused {
		if w.broken != nil || !w.now.Before(end) || !w.nextEvent() {
			break
		}
	}
	w.allCatchUp()
	if w.refused-before > maxRefused+maxRefusedPerRequest*len(w.requestObjects()) {
		w.breaks(comesToRest, "the manager is refused %d times in %s", w.refused-before, standOff)
	}
	w.checkRefusalIsShown()
	w.liftRefusals()
}

// checkRefusalIsShown is for an engine that has had all the time it needs.
func (w *world) checkRefusalIsShown() {
	engine := w.engine
	if engine == nil {
		return
	}
	atRest := engine.Status.Phase.Final() && answersSpec(engine) && (!hasFinalizer(engine) || w.mayKeepFinalizer(engine, w.run()))
	stored, _ := json.Marshal(engine.Status) // An API type always encodes.
	shown := strings.Contains(string(stored), refusalWords) || slices.Contains(w.refusing, callKind{stores, kindEngine}) && w.warned
	if !atRest && !shown && w.lastPassRefused && !w.waitsForRival(engine) && !waitsForPerson(&engine.Status) {
		w.breaks(noSilentWait, "the engine stays %s/%s, and does not say what is refused: %s", engine.Status.Phase, engine.Status.Reason, engine.Status.Message)
	}
}
