package diagnose

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestAFileLoadsAlikeHoweverItWasSaved(t *testing.T) {
	const a, b = "- name: a\n  source: Silent\n  action: Wait\n", "- name: b\n  source: Event\n  action: Fail\n  gracePeriodSeconds: 5\n"
	const clean = "podChecks:\n" + a + b
	want := []v1alpha1.PodCheck{{Name: "a", Source: "Silent", Action: "Wait"}, {Name: "b", Source: "Event", Action: "Fail", GracePeriodSeconds: 5}}
	for name, file := range map[string]string{
		"clean":     clean,
		"bare list": a + b,
		"CRLF":      strings.ReplaceAll("---\n"+a+"---\n"+b, "\n", "\r\n"),
		"BOM":       "\ufeff" + clean,
		"UTF-16":    "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"documents": "# ours\n---\npodChecks:\n" + a + "---\n# nothing\n---\n" + b + "---\n",
		"JSON":      "\ufeff{\n\t\"podChecks\": [{\"name\":\"a\",\"source\":\"Silent\",\"action\":\"Wait\"},\n\t{\"name\":\"b\",\"source\":\"Event\",\"action\":\"Fail\",\"gracePeriodSeconds\":5}]}",
	} {
		if got, err := ReadChecks(strings.NewReader(file)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestAnEmptyListTurnsChecksOff(t *testing.T) {
	if got, err := ReadChecks(strings.NewReader("podChecks: []")); err != nil || got == nil || len(got) > 0 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestABadFileNamesTheRuleAndTheField(t *testing.T) {
	rule := func(fields string) string { return "[{name: a, source: Silent, action: Wait}, {" + fields + "}]" }
	const valid = "name: b, source: Event, action: Fail, "
	for file, want := range map[string]string{
		rule(valid + "grace: 5"):                      `pod check 2 ("b"): unknown field "grace"`,
		rule(valid + "Reason: x"):                     `unknown field "Reason"`,
		rule(valid + "gracePeriodSeconds: -1"):        `pod check 2 ("b"): gracePeriodSeconds: must not be negative`,
		rule(valid + "gracePeriodSeconds: 5m"):        `gracePeriodSeconds`,
		rule(valid + "appliesTo: All"):                `appliesTo: "All" is not one of [Runner AllPods]`,
		rule(valid + "reason: 'a)|(b'"):               `pod check 2 ("b"): reason: is not valid: error parsing regexp`,
		rule(valid + "message: 'a{999}b{999}c{999}'"): `message: is too complex`,
		rule("name: b, source: Event, action: Kill"):  `pod check 2 ("b"): action: "Kill" is not one of [Wait Retry Fail]`,
		rule("name: b, action: Fail"):                 `source: "" is not one of`,
		rule("name: a, source: Event, action: Fail"):  `name: an earlier rule has it too`,
		rule("source: Event, action: Fail"):           `pod check 2 (""): name`,
		"rules: []":                                   `unknown field "rules"`,
		"# empty":                                     "the file has no rules",
		strings.Repeat("#", maxFileSize+1):            "larger than 256 KiB",
	} {
		if _, err := ReadChecks(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheShippedFileHasTheDefaults(t *testing.T) {
	file, err := os.Open("../../../config/pod-checks.yaml")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if got, err := ReadChecks(file); err != nil || !slices.Equal(got, Defaults()) {
		t.Errorf("got %+v, %v", got, err)
	}
}
