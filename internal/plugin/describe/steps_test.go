package describe

import (
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/plugintest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestContinueSaysAtWhichStepItStarts(t *testing.T) {
	type engine = v1alpha1.RunEngine
	tornDown := func(e *engine) { e.Status.Teardown = &v1alpha1.TeardownStatus{State: v1alpha1.TeardownSucceeded} }
	teardownDue := func(e *engine) { e.Status.Phase, e.Status.Inputs.Teardown = v1alpha1.PhaseFinalizing, true }
	survives := func(e *engine) { e.Spec.Steps[0].SurvivesTeardown = true }
	withTool := func(e *engine) { e.Status.Inputs.OnlyUndo, e.Status.Steps[1].LeftForUndo = true, true }
	rename := func(i int) et.Change { return func(e *engine) { e.Spec.Steps[i].Name = "other" } }
	remove := func(e *engine) { e.Spec.Steps = e.Spec.Steps[1:] }
	reorder := func(e *engine) { e.Spec.Steps[1], e.Spec.Steps[2] = e.Spec.Steps[2], e.Spec.Steps[1] }
	values := func(step int, list ...string) et.Change {
		return func(e *engine) { e.Spec.Steps[step].Workers = &v1alpha1.WorkersSpec{Values: list} }
	}
	count := func(n int32) et.Change {
		return func(e *engine) { e.Spec.Steps[1].Workers = &v1alpha1.WorkersSpec{Count: n} }
	}
	allSucceeded := func(e *engine) {
		e.Status.Queue = &v1alpha1.QueueStatus{Total: 2, Succeeded: 2, SucceededIndexes: "0-1"}
	}
	saidDone := func(e *engine) {
		e.Spec.RunID, e.Status.RunID, e.Status.Acknowledgement = "41", "41", &v1alpha1.Acknowledgement{Done: true}
	}
	refused := func(e *engine) {
		e.Status.Continues, e.Status.Steps, e.Status.MayHaveStarted = &v1alpha1.Continuation{Steps: e.Status.Steps}, nil, false
	}
	for name, tc := range map[string]struct {
		changes       []et.Change
		note, warning string
	}{
		"a failure":                {nil, "starts at step verify, and skips steps backup, migrate.", ""},
		"among workers":            {[]et.Change{plugintest.InMigrate}, "skips step backup. In step migrate it skips the 1 worker that succeeded: acme. These workers had failed: globex.", ""},
		"the failed value removed": {[]et.Change{plugintest.InMigrate, values(1, "acme")}, "at step verify, and skips steps backup, migrate.", ""},
		"every worker succeeded":   {[]et.Change{plugintest.InMigrate, allSucceeded, count(2)}, "at step verify, and skips steps backup, migrate.", ""},
		"that in the last step":    {[]et.Change{plugintest.InMigrate, allSucceeded, count(2), func(e *engine) { e.Spec.Steps = e.Spec.Steps[:2] }}, "nothing is left to run", ""},
		"a teardown":               {[]et.Change{tornDown}, "at step backup, the first", "repeats steps backup, migrate. If it undoes nothing of step backup"},
		"a teardown to come":       {[]et.Change{teardownDue}, "at step backup", "repeats steps backup, migrate"},
		"a step that survives it":  {[]et.Change{tornDown, survives}, "at step migrate, and skips step backup", "repeats step migrate."},
		"workers that do not":      {[]et.Change{plugintest.InMigrate, tornDown, survives}, "skips step backup", "repeats 1 worker of step migrate"},
		"the teardown of tools":    {[]et.Change{tornDown, withTool}, "at step migrate, and skips step backup", "repeats step migrate."},
		"the failed one renamed":   {[]et.Change{rename(2)}, "at step other", "no longer has step verify"},
		"a passed one removed":     {[]et.Change{remove}, "at step verify, and skips step migrate", "no longer has step backup"},
		"a passed one renamed":     {[]et.Change{rename(0)}, "", "will refuse the next run, because step backup has done work in the run that it continues, and may have been renamed to other"},
		"another order":            {[]et.Change{reorder}, "", "would do that again after step verify"},
		"a value added":            {[]et.Change{values(1, "acme", "globex", "initech")}, "", "because step migrate has passed with other workers or values"},
		"values in another order":  {[]et.Change{values(1, "globex", "acme")}, "at step verify", ""},
		"that before more values":  {[]et.Change{values(1, "globex", "acme"), values(2, "acme")}, "", "have their lines in the order that its values had"},
		"no steps any more":        {[]et.Change{func(e *engine) { e.Spec.Steps = nil }}, "", "only one of this run and the one that it continues"},
		"only passed ones left":    {[]et.Change{func(e *engine) { e.Spec.Steps = e.Spec.Steps[:2] }}, "Every step has passed", "no longer has step verify"},
		"said to be done":          {[]et.Change{plugintest.InMigrate, saidDone}, "The work of run 1 is done", ""},
		"after a refusal":          {[]et.Change{refused}, "at step verify", ""},
	} {
		plan := ContinuationOf(plugintest.Upgrade(tc.changes...), nil)
		notes, warnings := plan.Notes, plan.Warnings
		says := func(sentences []string, want string) bool {
			return strings.Contains(strings.Join(sentences, " "), want) && (want == "") == (len(sentences) == 0)
		}
		if !says(notes, tc.note) || !says(warnings, tc.warning) {
			t.Errorf("%s: it says %q, and warns %q", name, notes, warnings)
		}
	}
}

func TestAnApproverSeesWhatEachStepRunsAsText(t *testing.T) {
	engine := plugintest.Upgrade()
	engine.Spec.Steps = append(engine.Spec.Steps[:2], v1alpha1.Step{Name: "outage", Tool: v1alpha1.Tool{"scale", "a\x1b[2J\u202e"}})
	engine.Spec.Guards = []v1alpha1.Guard{{Container: "own"}, {Container: "slo", Tool: v1alpha1.Tool{"watch-ready"}}}
	expect.Equal(t, "the rows", Proposal{Engine: engine}.StepRows(), []string{
		`backup: image "pg-tools", command ["backup.sh"]`, `migrate: the template's image, args ["migrate"]`,
		`outage: tool ["scale" "a\x1b[2J\u202e"]`, `Guard slo: tool ["watch-ready"]`,
		"Tools run from RunEngine's own image, under the pod's ServiceAccount. A teardown undoes their changes.",
	})
}
