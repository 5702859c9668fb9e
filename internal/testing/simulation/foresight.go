package simulation

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/predict"
)

// This file takes one action in the state that a history has reached, as the plugin would.

var (
	// Nearly every engine takes the common actions, so a history tries one of them.
	commonActions = []predict.Action{predict.Stop, predict.Kill, predict.Restart}
	rareActions   = []predict.Action{predict.Continue, predict.LiftStop, predict.Acknowledge, predict.MarkDone, predict.Start, predict.Approve}
)

// Foresee plays a history's beginning once for each action that the engine then takes. Each time it ends
// the faults, takes the action, and holds the manager to what the plugin has predicted.
func Foresee(history History, start func(Env) Manager, tally Tally) error {
	history.manifest = withGracePeriods(history.manifest, len(history.actions)/len(commonActions))
	possible := append([]predict.Action{commonActions[len(history.actions)%len(commonActions)]}, rareActions...)
	for i := 0; i < len(possible); i++ {
		w := newWorld(history, start, Tally{})
		// Most histories end at rest.
		w.playActions(min(len(w.actions), len(w.actions)%32))
		w.actions = nil
		w.endFaults()
		if w.broken != nil || w.engine == nil {
			return w.broken
		}
		possible, w.tally = filter(possible, w.takes), tally
		if len(possible) > 0 {
			w.tryAction(possible[i])
		}
		if w.broken != nil {
			return w.broken
		}
	}
	return nil
}

// withGracePeriods gives the pods one of their own, the engine one, both or neither.
func withGracePeriods(manifest *v1alpha1.RunEngine, which int) *v1alpha1.RunEngine {
	manifest = manifest.DeepCopy()
	if which%2 == 1 {
		manifest.Spec.Template.Spec.TerminationGracePeriodSeconds = new(int64(50))
	}
	if which%4 >= 2 {
		manifest.Spec.Cleanup.GracePeriodSeconds = new(int32(12))
	}
	return manifest
}

func (w *world) endFaults() {
	w.narrate("the faults end, and a new manager takes over")
	w.fault, w.podQuota = fault{}, 0
	for _, wl := range w.workloads {
		wl.silent = false
	}
	w.liftRefusals()
	w.managerCrashes(new(choice))
	w.catchUpShortly()
}

// catchUpShortly also waits out the manager's own short delays.
func (w *world) catchUpShortly() {
	for end := w.now.Add(time.Second); ; w.advance(w.manager.due()) {
		w.lockstep()
		if due := w.manager.due(); w.broken != nil || due.IsZero() || due.After(end) {
			return
		}
	}
}

func (w *world) awaitingApproval() *v1alpha1.RunRequest {
	return pick(new(choice), filter(w.requestObjects(), func(r *v1alpha1.RunRequest) bool { return r.Status.Phase == v1alpha1.RequestAwaitingApproval })...)
}

func (w *world) takes(action predict.Action) bool {
	switch action {
	case predict.Start:
		// Only the manager can tell that the policy is missing.
		return len(w.manifest.Spec.Parameters) > 0 && !w.lacksPolicy
	case predict.Approve:
		return w.awaitingApproval() != nil
	case predict.Continue:
		return !needsRequest(&w.engine.Spec) && predict.Check(w.engine, action) == nil
	}
	return predict.Check(w.engine, action) == nil
}

func (w *world) situation() predict.Situation {
	s := predict.Situation{Engine: w.engine.DeepCopy(), Now: w.now, PodsRead: true, RequestsRead: true, Requests: w.requestObjects()}
	for _, object := range w.objects {
		switch object := object.(type) {
		case *corev1.Pod:
			if object.Labels[v1alpha1.LabelEngineUID] == string(w.engine.UID) {
				s.Pods = append(s.Pods, *object)
			}
		case *v1alpha1.RunFreeze:
			if object.Namespace != elsewhere {
				s.Freezes = append(s.Freezes, *object)
			}
		case *v1alpha1.RunLock:
			s.Lock = object
		}
	}
	return s
}

func (w *world) tryAction(action predict.Action) {
	wish, before := predict.Wish{Action: action}, w.situation()
	take := func() { w.userSetsState(predict.StateFor(w.engine, action)) }
	switch action {
	case predict.Acknowledge, predict.MarkDone:
		take = func() { w.acknowledge(action == predict.MarkDone) }
	case predict.Start:
		wish.Request = w.nextRequest()
		take = func() { w.makeRequest(w.nextRequest(), false) }
	case predict.Approve:
		wish.Request = w.awaitingApproval().DeepCopy()
		wish.Request.Spec.Approvals = approvalsOf(w.engine)
		take = func() { w.approve(w.awaitingApproval()) }
	}
	effect, refusal := predict.Of(before, wish)
	w.narrate("of %s the plugin says %q, warns %q, and fails with %v", action, effect.Sentences, effect.Warnings, refusal)
	take()
	p := &prophecy{world: w, Effect: effect, wish: wish, before: before, versionBefore: w.version(), wasStopping: map[string]bool{}}
	for _, wl := range w.workloads {
		p.wasStopping[wl.name] = wl.stopping
	}
	if refusal != nil {
		p.checkRefused()
	} else {
		p.check()
	}
}
