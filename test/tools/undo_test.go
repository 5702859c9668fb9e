package tools

import (
	"net/http"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestUndoGoesBackwardsAndTriesEveryTarget(t *testing.T) {
	w := newWorld(t, "scale", "isolate")
	w.createDeployment("cart", 3)
	w.createPods(1)
	other := w.elsewhere()
	other.bind("scale", w.user())
	other.createDeployment("cart", 2)

	far := outage + " -n " + other.namespace
	for _, words := range []string{outage, cut, far} {
		w.start(words).exits(0)
	}
	tools := ofTools(step("a", outage), guard("g", "watch-ready deployment/cart"), step("b", cut), step("typo", "scael"), step("c", kill), step("d", far))
	first := w.start("undo", tools, atWrite(1, func(c *call) { c.answer.WriteHeader(http.StatusForbidden) })).exits(1).reports(changed, reverted, reverted)
	expect.Equal(t, "the first target's namespace", first.report().Targets[0].Namespace, other.namespace)
	w.wantRestored(3)
	w.wantPolicies(0)

	w.start("undo", tools).exits(0).reports(reverted)
	other.wantRestored(2)
	w.start("undo", tools, readOnly).exits(0).reports()
}

func TestUndoNeedsOnlyTheWordsThatNameTheTarget(t *testing.T) {
	w := worldWithCart(t)
	const words = "scale deployment/cart --to $(RUNENGINE_VALUE)"
	w.start(words, withEnv(v1alpha1.EnvValue, "1")).exits(0)
	w.undo(words).exits(0).reports(reverted)
	w.wantRestored(3)
}

func TestUndoFindsAReportedTargetThatItsWordsNoLongerName(t *testing.T) {
	w := worldWithCart(t)
	const words = "scale deployment/$(RUNENGINE_OUTPUT_APP) --to 0"
	made := w.start(words, withEnv("RUNENGINE_OUTPUT_APP", "cart")).exits(0)
	w.undo(words, withEnv("RUNENGINE_OUTPUT_APP", "web"), toldOf(made)).exits(0).reports(reverted)
	w.wantRestored(3)
}

func TestUndoSaysNothingOfTargetsThatNoToolHasReported(t *testing.T) {
	w := worldWithCart(t)
	scripts := []v1alpha1.TargetStatus{{Group: "apps", Kind: "Deployment", Name: "cart", State: changed, Data: "replicas=7"}}
	w.undo(outage, withJSON(v1alpha1.EnvChangedTargets, scripts), readOnly).exits(0).reports()
}

func TestUndoWithoutRightsPassesOnlyIfNothingCanHaveChanged(t *testing.T) {
	w := worldWithCart(t)
	made := w.start(outage).exits(0)
	w.unbind("scale")

	// As after a check that has found the RoleBinding missing.
	w.undo(outage, withEnv(v1alpha1.EnvReason, "InitFailed")).exits(0).reports()
	w.undo(outage, withEnv(v1alpha1.EnvReason, "InitFailed"), withoutToken).exits(0).reports()

	for _, reason := range []string{"RunnerLost", "Disrupted", "EngineDeleted", ""} {
		w.undo(outage, withEnv(v1alpha1.EnvReason, reason)).fails("step outage", "runengine-tool-scale")
	}
	w.undo(outage, withEnv(v1alpha1.EnvReason, "RunnerSucceeded"), toldOf(made)).exits(1).reports(changed).logs("runengine-tool-scale")

	w.bind("scale", w.user())
	w.undo(outage).exits(0).reports(reverted)
}
