package report

import (
	"errors"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestLinesAreAReportHoweverTheyAreSaved(t *testing.T) {
	const lines = "starting\nrunengine: output FILE=a b=\"c\" $(X)\nrunengine: output EMPTY=\n" +
		"runengine: target Deployment.apps/cart Changed replicas=3\n  runengine:  target ConfigMap/bank/flags  reverted\nrunengine: step inject PASSED 3 pods\n"
	want := Report{
		Outputs: map[string]string{"FILE": `a b="c" $(X)`, "EMPTY": ""},
		Steps:   []v1alpha1.StepStatus{{Name: "inject", State: v1alpha1.StepPassed, Message: "3 pods"}},
		Targets: []v1alpha1.TargetStatus{
			{Group: "apps", Kind: "Deployment", Name: "cart", State: v1alpha1.TargetChanged, Data: "replicas=3"},
			{Kind: "ConfigMap", Namespace: "bank", Name: "flags", State: v1alpha1.TargetReverted},
		},
	}
	for name, message := range map[string]string{
		"as it is": lines, "with CRLF": strings.ReplaceAll(lines, "\n", "\r\n"), "with no last line break": strings.TrimSpace(lines),
		"with blank lines": strings.ReplaceAll(lines, "\n", "\n\n"), "with a byte-order mark": "\ufeff" + strings.TrimPrefix(lines, "starting\n"),
	} {
		got, err := ParseTermination(message, 1, false)
		expect.Equal(t, name+": the error", err, nil)
		expect.Equal(t, name, got, want)
	}
}

func TestAValueGoesOnUntilTheNextLineOfTheReportOrAFailuresWords(t *testing.T) {
	const message = "runengine: output A=1\n2\nrunengine: output B=3\ndisk full\n"
	passed, _ := ParseTermination(message, 1, false)
	expect.Equal(t, "after exit 0", passed.Outputs, map[string]string{"A": "1\n2", "B": "3\ndisk full"})
	ended, err := ParseTermination("runengine: output A=1\nrunengine: note done\nbye\n", 1, false)
	expect.Equal(t, "before a note", ended.Outputs, map[string]string{"A": "1"})
	expect.Equal(t, "a note's error", err, nil)
	failed, _ := ParseTermination(message, 1, true)
	expect.Equal(t, "after a failure", failed.Outputs, map[string]string{"A": "1\n2", "B": "3"})
}

func TestAMistakeInALineIsNamed(t *testing.T) {
	for _, tc := range []struct {
		message, want string
		mayHideChange bool
	}{
		{"runengine: outptu A=1", `a line has "outptu", not output, target, step or note`, false},
		{"runengine:", `a line has "", not output`, false},
		{"runengine: output A = 1", "is not of the form output KEY=VALUE", false},
		{"runengine: output =1", "needs a key", false},
		{"runengine: step a done", `has the state "Done"`, false},
		{"runengine: target cart Changed", "is not of the form target", true},
		{"runengine: tagret Deployment/cart changed", `a line has "tagret"`, true},
		{"runengine: output A=1\n" + `{"kind":"RunReport"}`, "both lines and JSON", false},
		{strings.Repeat("runengine: output A=1\n", 100)[:2048], "holds only 2048 bytes", true},
	} {
		_, err := ParseTermination(tc.message, 6, false)
		if err == nil || !strings.Contains(err.Error(), tc.want) || errors.Is(err, ErrIncomplete) != tc.mayHideChange {
			t.Errorf("%.40q: got %v, want %q", tc.message, err, tc.want)
		}
	}
}

func TestAReportCannotSetWhatIsTheManagersToSayOfAStep(t *testing.T) {
	got, err := Parse(`{"kind":"RunReport","steps":[{"name":"a","state":"Passed","passedBefore":true}]}`)
	if err == nil || got.Steps[0].PassedBefore {
		t.Errorf("got %+v and %v", got, err)
	}
}
