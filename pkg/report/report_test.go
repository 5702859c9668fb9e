package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/runengine/runengine/api/v1alpha1"
)

const whole = `{"kind": "RunReport",
 "steps": [{"name": "inject", "state": "Passed", "message": "3 pods"}],
 "targets": [{"group": "apps", "kind": "Deployment", "name": "cart", "state": "Changed", "data": "replicas=3"}],
 "outputs": {"p99": "212ms"}}`

func sample() Report {
	var r Report
	r.SetStep("inject", v1alpha1.StepRunning, "")
	r.SetStep("inject", v1alpha1.StepPassed, "3 pods")
	r.SetTarget(v1alpha1.TargetStatus{Group: "apps", Kind: "Deployment", Name: "cart", State: v1alpha1.TargetTargeted})
	r.SetTarget(v1alpha1.TargetStatus{Group: "apps", Kind: "Deployment", Name: "cart", State: v1alpha1.TargetChanged, Data: "replicas=3"})
	r.SetOutput("p99", "212ms")
	return r
}

func with(fields string) string {
	return `{"kind":"RunReport",` + fields + `}`
}

func TestAReportReadsAlikeHoweverItWasWritten(t *testing.T) {
	for name, message := range map[string]string{
		"plain":        whole,
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(whole, "\n", "\r\n") + "\r\n",
		"appended":     with(`"outputs":{"p99":"1s"}`) + "\n" + whole,
	} {
		got, err := Parse(message)
		if diff := cmp.Diff(sample(), got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestANumberOrABooleanIsAnOutputAsItWasWritten(t *testing.T) {
	got, err := Parse(with(`"outputs": {"count": 12345678901234567890 , "rate": 0.50, "met": true}`))
	if diff := cmp.Diff(map[string]string{"count": "12345678901234567890", "rate": "0.50", "met": "true"}, got.Outputs); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestOrdinaryOutputIsNoReport(t *testing.T) {
	for _, message := range []string{"", "done", `{"status":"ok"`, `{"kind":"Pod"}`, `[1]`, `{"msg":"sent","body":` + whole + "}\n{", "sent " + whole, strings.Repeat("x", 4095) + "}"} {
		if _, err := Parse(message); !errors.Is(err, ErrNotReport) {
			t.Errorf("%.40q: %v", message, err)
		}
	}
}

var faulty = []struct {
	message, says string
	// kept is how many targets count as Changed, and lost whether more may have been.
	kept int
	lost bool
}{
	{message: whole[:40], says: "cut off"},
	{message: whole[:150], says: "cut off", lost: true},
	{message: strings.Repeat(" ", 4096-len(whole[30:])) + whole[30:], says: "beginning is cut off", lost: true},
	{message: whole + " trailing", says: "invalid character", kept: 1, lost: true},
	{message: with(`"outputs":{"a":"` + strings.Repeat("x", maxSize) + `"}`), says: "longer than 32 KiB"},
	{message: with(`"step":[]`), says: `unknown field "step"`},
	{message: with(`"outputs":{"n":[1]}`), says: `output "n" is not a string, a number or a boolean`},
	{message: with(`"outputs":{"a":"` + strings.Repeat("<", 100) + `"}`), says: "a value of at most 512"},
	{message: with(`"steps":[{"name":"a","state":"failed"}]`), says: `state "failed", not Waiting`},
	{message: with(`"steps":[{"name":"a","state":"Skipped"}]`), says: `state "Skipped"`},
	{message: with(`"steps":[{"state":"Passed"}]`), says: "needs a name"},
	{message: with(`"targets":[{"kind":"Pod","name":"a","state":"Broken"}]`), says: `state "Broken"`, kept: 1},
	{message: with(`"targets":[{"name":"a","state":"Reverted"}]`), says: "needs a kind"},
	{message: with(`"targets":[{"kind":"Pod","name":"a","state":"Changed","data":"` + strings.Repeat("x", MaxData+1) + `"}]`), says: "bytes of data", lost: true},
}

func TestAFaultIsNamedAndHidesNoChange(t *testing.T) {
	for _, tc := range faulty {
		got, err := Parse(tc.message)
		if err == nil || !strings.Contains(err.Error(), tc.says) || errors.Is(err, ErrIncomplete) != tc.lost || len(got.Targets) != tc.kept {
			t.Errorf("%.60q: got %+v, %v", tc.message, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(whole)
	for _, tc := range faulty {
		f.Add(tc.message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		got, _ := Parse(message)
		again, err := got.valid()
		if diff := cmp.Diff(got, again); err != nil || diff != "" {
			t.Errorf("Parse let something through that is not valid: %v\n%s", err, diff)
		}
		if encoded, err := got.Encode(); err == nil {
			if _, err := Parse(encoded); err != nil {
				t.Errorf("%s does not read back: %v", encoded, err)
			}
		}
	})
}

func TestWriteStaysWithinTheKubeletsLimit(t *testing.T) {
	opts := WriteOptions{Path: filepath.Join(t.TempDir(), "log"), Containers: 12}
	written := func() Report {
		t.Helper()
		data, err := os.ReadFile(opts.Path)
		if err != nil || len(data) > 1024 || !json.Valid(data) {
			t.Fatalf("%s, %v", data, err)
		}
		got, err := Parse(string(data))
		if err != nil {
			t.Fatal(err)
		}
		return got
	}

	r := sample()
	if err := r.Write(opts); err != nil || !cmp.Equal(written(), r) {
		t.Errorf("got %+v, %v", written(), err)
	}
	r.SetStep("inject", v1alpha1.StepFailed, strings.Repeat("x", 1024))
	if err := r.Write(opts); err != nil || !reflect.DeepEqual(written().Steps[0], v1alpha1.StepStatus{Name: "inject", State: v1alpha1.StepFailed}) {
		t.Errorf("a long message: got %+v, %v", written(), err)
	}
	for i := range 3 {
		r.SetOutput(fmt.Sprint(i), strings.Repeat("x", MaxOutputValue))
	}
	if err := r.Write(opts); err == nil || len(written().Outputs) != 1 {
		t.Errorf("too many outputs: got %+v, %v", written(), err)
	}
}
