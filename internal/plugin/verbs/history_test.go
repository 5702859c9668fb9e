package verbs

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/testing/expect"
)

// pastRun is a record of the engine nightly.
type pastRun struct {
	number int
	age    time.Duration
	failed bool
	value  string
}

// recordTable is an API server that gives records as metadata or as rows, and in no form that has a log.
type recordTable struct {
	t    *testing.T
	runs []pastRun
}

func (s recordTable) answer(r *http.Request) runtime.Object {
	last, form := path.Base(r.URL.Path), r.Header.Get("Accept")
	index := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "meta.k8s.io/v1", Kind: "PartialObjectMetadataList"}}
	table := &metav1.Table{}
	for column := range strings.FieldsSeq("Name Engine Run Trigger Phase Reason ID With Series Began By Request Values Left Message") {
		table.ColumnDefinitions = append(table.ColumnDefinitions, metav1.TableColumnDefinition{Name: column})
	}
	for _, run := range s.runs {
		if name := fmt.Sprint("nightly-", run.number); last == "runrecords" || last == name {
			index.Items = append(index.Items, run.metadata(name))
			table.Rows = append(table.Rows, run.row(s.t, name))
		}
	}
	switch {
	case strings.Contains(form, "as=PartialObjectMetadataList"):
		return index
	case !strings.Contains(form, "as=Table") || r.URL.Query().Get("includeObject") != "None":
		s.t.Errorf("%s is asked for as %s, which has the logs", r.URL, form)
	}
	return table
}

func (run pastRun) metadata(name string) metav1.PartialObjectMetadata {
	terms := record.Terms{Keep: 1000, Written: time.Now().Add(-run.age), Expires: time.Now(), Sealed: true, Failed: run.failed}
	return metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{
		Namespace: "shop", Name: name, Annotations: map[string]string{record.AnnotationTerms: terms.String()},
		Labels: map[string]string{v1alpha1.LabelEngine: "nightly", v1alpha1.LabelRecordOf: "uid", v1alpha1.LabelRun: fmt.Sprint(run.number)},
	}}
}

func (run pastRun) row(t *testing.T, name string) metav1.TableRow {
	values, err := json.Marshal(map[string]string{"TENANT": run.value})
	expect.NoError(t, err)
	const request = `{"name":"asked","requestedBy":"alice","approvals":[{"by":"bob"},{"by":"carol"}]}`
	return metav1.TableRow{Cells: []any{name, "nightly", run.number, "Request", "Completed", nil, nil, nil, nil, nil, nil, request, string(values), nil, nil}}
}

func TestHistoryOfAllChoosesRunsAndSaysWhereSomeAreMissing(t *testing.T) {
	s := recordTable{t, []pastRun{{number: 2, age: 72 * time.Hour, failed: true}, {number: 4, age: time.Hour}, {number: 3, age: 2 * time.Hour, failed: true}}}
	for flags, tc := range map[string]struct {
		runs []int32
		gap  bool
	}{
		"-A":                  {[]int32{4, 3, 2}, true},
		"--failed":            {[]int32{3, 2}, true},
		"--since 1d":          {[]int32{4, 3}, false},
		"--since 1d --failed": {[]int32{3}, false},
		"--since 1m":          {nil, false},
	} {
		stdout, stderr, code := against(t, s.answer, strings.Fields("history -o json "+flags)...)
		var listed []describe.ListedRun
		expect.NoError(t, json.Unmarshal([]byte(stdout), &listed))
		var numbers []int32
		for _, run := range listed {
			numbers = append(numbers, run.Run)
		}
		if gap := strings.Contains(stderr, "shop/nightly has no records, or none any more"); code != 0 || !slices.Equal(numbers, tc.runs) || gap != tc.gap {
			t.Errorf("%s exits %d, has the runs %v and says %q", flags, code, numbers, stderr)
		}
	}
}

// A short list is one table, and a long one comes in two parts.
func TestHistoryOfAllHasOneLineOfTextForEachRun(t *testing.T) {
	for _, count := range []int{1, 3 * firstScreen} {
		s := recordTable{t: t}
		for i := range count {
			s.runs = append(s.runs, pastRun{number: count - i, age: time.Duration(i) * time.Minute, value: "a\x1b[2J\nb"})
		}
		stdout, _, _ := against(t, s.answer, "history", "-A")
		lines := slices.Collect(strings.Lines(stdout))
		if len(lines) != count+1 {
			t.Fatalf("%d runs are printed as:\n%s", count, stdout)
		}
		for i, line := range lines[1:] {
			expect.Contains(t, "a run", line, "shop", "alice", "bob,carol", fmt.Sprintf("rr/nightly-%d ", count-i), `TENANT="a\x1b[2J\nb"`)
		}
	}
}

func TestHistoryRefusesFlagsThatDoNotFit(t *testing.T) {
	for flags, want := range map[string]string{
		"--since 0":          "--since takes a time above 0",
		"--since week":       `invalid argument "week"`,
		"nightly -A":         "only without a name",
		"nightly -l tier=db": "only without a name",
		"-l tier==a=b":       "--selector is not valid",
	} {
		if _, stderr, code := offline(t, "", strings.Fields("history "+flags)...); code != 125 || !strings.Contains(stderr, want) {
			t.Errorf("%s exits %d and says %q, want %q", flags, code, stderr, want)
		}
	}
}
