package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/predict"
)

const (
	readOnlyRefusal = "Actions are off, because this page was started with --read-only."
	pendingRefusal  = "Checking your rights."
)

// button opens the question before an action.
type button struct {
	Label, Ask string
	Tone       tone
	// Refusal says why the button is disabled, if it is.
	Refusal string
}

type buttons []button

// Refusals has each once.
func (all buttons) Refusals() (refusals []string) {
	for _, b := range all {
		if b.Refusal != "" && !slices.Contains(refusals, b.Refusal) {
			refusals = append(refusals, b.Refusal)
		}
	}
	return refusals
}

// refusal is empty if an action that needs these rights can be tried.
func (s *Server) refusal(ctx context.Context, needs ...right) string {
	switch {
	case s.ReadOnly:
		return readOnlyRefusal
	case s.outage() != nil:
		return "Actions are off until the cluster answers again."
	}
	refusal := ""
	for _, need := range needs {
		switch allowed, err := s.rights.get(ctx, need); {
		case errors.Is(err, errPending):
			refusal = pendingRefusal
		case err == nil && !allowed:
			return "You lack the right to " + need.String() + "."
		}
	}
	return refusal
}

// engineButtons offers only what would change something.
func (s *Server) engineButtons(ctx context.Context, engine *v1alpha1.RunEngine) (offered buttons) {
	key, spec, status := keyOf(engine), &engine.Spec, &engine.Status
	patching := func(label string, action predict.Action, t tone) {
		offered = append(offered, button{label, addressOf("ask/"+string(action), key), t, s.refusal(ctx, right{"patch", "runengines", key.Namespace, key.Name})})
	}
	stays, stopped, underWay := engine.DeletionTimestamp == nil, enginestate.Stops(spec.EngineState), !status.Phase.Final()
	if stays && !stopped && enginestate.TakesRequests(engine) {
		offered = append(offered, button{"Start", addressOf("ask/start", key), busy, s.refusalToStart(ctx, engine)})
	}
	switch {
	case !mayContinue(engine):
	case !enginestate.NeedsRequest(spec):
		patching("Continue", predict.Continue, busy)
	case !stopped:
		offered = append(offered, button{"Continue", addressOf("ask/continue-by-request", key), busy, s.refusalToStart(ctx, engine)})
	}
	if predict.Check(engine, predict.LiftStop) == nil {
		patching("Lift the stop", predict.LiftStop, quiet)
	}
	if describe.NeedsAcknowledgement(engine) {
		patching("Acknowledge", predict.Acknowledge, quiet)
	}
	if describe.MayCountAsDone(engine) {
		patching("Mark as done", predict.MarkDone, quiet)
	}
	if predict.Check(engine, predict.Restart) == nil && (!enginestate.NeedsRequest(spec) || underWay) {
		patching("Restart", predict.Restart, quiet)
	}
	if !stopped && (underWay || enginestate.RunDue(engine) || spec.Schedule != nil) {
		patching("Stop", predict.Stop, quiet)
	}
	if (underWay || !stays && enginestate.HasFinalizer(engine)) && spec.EngineState != v1alpha1.EngineStateKill {
		patching("Kill", predict.Kill, bad)
	}
	return offered
}

// mayContinue is false where that would only be a restart.
func mayContinue(engine *v1alpha1.RunEngine) bool {
	hasParts := engine.Spec.Workers != nil || len(describe.StepsInSpec(&engine.Spec)) > 0
	return describe.AdviceToContinue(engine).Text != "" || hasParts && enginestate.WaitsForPerson(&engine.Status) && predict.Check(engine, predict.Continue) == nil
}

// refusalToStart asks what the admission policy will.
func (s *Server) refusalToStart(ctx context.Context, engine *v1alpha1.RunEngine) string {
	if refusal := s.refusal(ctx, right{"create", "runrequests", engine.Namespace, ""}); refusal != "" {
		return refusal
	}
	switch restricted, err := s.rights.get(ctx, right{"restricted", "runrequests", engine.Namespace, ""}); {
	case errors.Is(err, errPending):
		return pendingRefusal
	case restricted:
		return s.refusal(ctx, right{"start", "runengines", engine.Namespace, engine.Name})
	}
	return ""
}

// requestButtons has Reject for as long as a request with approvals waits.
func (s *Server) requestButtons(ctx context.Context, request *v1alpha1.RunRequest) buttons {
	if !isForApprovers(request) || cluster.TakesNoAnswer(request) != nil {
		return nil
	}
	key := keyOf(request)
	refusal := s.refusal(ctx, right{"approve", "runengines", key.Namespace, request.Spec.Engine}, right{"patch", "runrequests", key.Namespace, key.Name})
	approve, reject := button{"Approve", addressOf("ask/approve", key), busy, refusal}, button{"Reject", addressOf("ask/reject", key), quiet, refusal}
	if request.Status.Phase != v1alpha1.RequestAwaitingApproval {
		return buttons{reject}
	}
	if refusal == "" && request.Spec.RequestedBy != "" && request.Spec.RequestedBy == s.userName(ctx) {
		approve.Refusal = "You made this request, so someone else must approve it."
	}
	return buttons{approve, reject}
}

// freezeButtons takes no namespace for all.
func (s *Server) freezeButtons(ctx context.Context, namespace string) buttons {
	label := cmp.Or(text.OnlyIf(namespace != "", "Freeze this namespace"), "Freeze all namespaces")
	return buttons{{label, address("ask/freeze", "namespace", namespace), quiet, s.refusal(ctx, right{"create", "runfreezes", namespace, ""})}}
}

func (s *Server) thawButtons(ctx context.Context, freeze types.NamespacedName) buttons {
	return buttons{{"Thaw", addressOf("ask/thaw", freeze), quiet, s.refusal(ctx, right{"delete", "runfreezes", freeze.Namespace, freeze.Name})}}
}

func (s *Server) unlockButtons(ctx context.Context, lock *v1alpha1.RunLock, claim describe.Claim) buttons {
	ask := addressOf("ask/unlock", keyOf(lock), "holder", string(claim.EngineUID))
	return buttons{{"Unlock", ask, quiet, s.refusal(ctx, right{"update", "runlocks", lock.Namespace, lock.Name})}}
}

// right is a verb on one of RunEngine's resources. The name can be empty.
type right struct{ verb, resource, namespace, name string }

func (r right) String() string {
	resource := r.resource
	if r.name != "" {
		resource += "/" + r.name
	}
	if r.namespace == "" {
		return fmt.Sprintf("%s on %s in all namespaces", r.verb, resource)
	}
	return fmt.Sprintf("%s on %s in namespace %s", r.verb, resource, r.namespace)
}

// userName is empty until the cluster says.
func (s *Server) userName(ctx context.Context) string {
	name, _ := s.names.get(ctx, struct{}{})
	return name
}
