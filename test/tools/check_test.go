package tools

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
)

var needRights = map[string]string{
	"delete-pods": kill,
	"scale":       outage,
	"isolate":     cut,
	"watch-ready": "watch-ready deployment/cart",
}

func TestAToolWithoutItsRoleNamesItAndChangesNothing(t *testing.T) {
	t.Parallel()
	for tool, words := range needRights {
		t.Run(tool, func(t *testing.T) {
			w := newWorld(t)
			remedy := "bind the ClusterRole runengine-tool-" + tool + " to the pod's ServiceAccount in namespace " + w.namespace
			w.start(words, readOnly).fails(remedy)
			w.start("check", ofTools(step("second", words)), readOnly).fails("step second: " + remedy)
			w.start("check", ofTools(step("second", words)), withoutToken).fails("step second: ", "the pod has no token")

			w.bind(tool, w.user())
			expect.Equal(t, "the termination message", w.start("check", ofTools(step("second", words)), readOnly).exits(0).message(), "")
		})
	}
}

func TestCheckNamesEveryFault(t *testing.T) {
	w := newWorld(t, "scale")
	failed := w.start("check", readOnly, withEnv("REPLICAS", "few"), ofTools(
		step("good", outage+" --for 5m"),
		step("one", "scael deployment/cart"),
		step("two", outage+" --fro 5m"),
		step("three", "scale deployment/cart --to $(REPLICAS)"),
		guard("four", outage),
	)).fails(`step one: unknown tool "scael"`, "step two: unknown flag: --fro", `step three: --to "$(REPLICAS)": want a whole number`, "guard four: scale changes things")
	expect.Equal(t, "the lines of the message", strings.Count(failed.message(), ";\n")+1, 4)

	w.start("check").fails("RUNENGINE_TOOLS is no list of commands")
}

func TestWatchesOfAddressesNeedNoToken(t *testing.T) {
	w := newWorld(t)
	tools := ofTools(guard("slo", "watch-http http://checkout/healthz --failures 3"), step("judge", "watch-prometheus http://prometheus --query up --above 0"))
	w.start("check", tools, withoutToken).exits(0)
	w.start("undo", tools, withoutToken).exits(0).reports()
}

func TestAnOutputIsJudgedWhenItsStepRuns(t *testing.T) {
	w := worldWithCart(t)
	const words = "scale deployment/$(RUNENGINE_OUTPUT_APP) --to 0"
	w.start("check", ofTools(step("outage", words), step("far", cut+" -n $(RUNENGINE_OUTPUT_NS)")), readOnly).exits(0)
	w.start("check", ofTools(step("outage", words+" --for soon")), readOnly).fails(`--for "soon"`)

	w.start(words, readOnly).fails("RUNENGINE_OUTPUT_APP is not set")
	w.undo(words, readOnly).exits(0).reports()
	w.start(words, withEnv("RUNENGINE_OUTPUT_APP", "cart --dry-run"), readOnly).fails("want deployment/NAME")

	w.start(words, withEnv("RUNENGINE_OUTPUT_APP", "cart")).exits(0)
	w.undo(words, withEnv("RUNENGINE_OUTPUT_APP", "cart")).exits(0).reports(reverted)
	w.wantRestored(3)
}

func TestEachToolHasHelp(t *testing.T) {
	w := newWorld(t)
	overview := w.start("--help", withoutToken).exits(0).read("log")
	for _, tool := range []string{"delete-pods", "scale", "isolate", "watch-http", "watch-ready", "watch-prometheus"} {
		expect.Contains(t, "the overview", overview, "  "+tool+" ")
		expect.Contains(t, "the help", w.start(tool+" --help", withoutToken).exits(0).read("log"), "tools "+tool+" ", "--dry-run")
	}
	w.start("", withoutToken).fails("name a tool")
}

func TestAStepsOwnVariableHidesTheTemplatesAndLocatesNoTarget(t *testing.T) {
	w := worldWithCart(t)
	withOwn := func(words string) option {
		encoded, _ := json.Marshal(strings.Fields(words))
		return withEnv("RUNENGINE_TOOLS", `[{"step":"outage","own":["X"],"args":`+string(encoded)+`}]`)
	}
	w.start("check", readOnly, withEnv("X", "cart"), withOwn("scale deployment/cart --to $(X)")).exits(0)
	w.start("check", readOnly, withEnv("X", "cart"), withOwn("scale deployment/$(X) --to 0")).fails("would not know what $(X) was", "set it in spec.env")
}
