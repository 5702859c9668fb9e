// Package junit writes a run as the JUnit XML that CI systems show.
package junit

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	// MaxLogBytes is how much of the end of a log a report has.
	MaxLogBytes = 64 << 10
	maxLine     = 4 << 10

	// runCase is the name of the test case for the run as a whole.
	runCase = "outcome and cleanup"
)

// Report is what is known of one run. Its text may hold any bytes.
type Report struct {
	Namespace, Engine string
	// Run is nil if its end was not seen.
	Run   *v1alpha1.PastRun
	Steps []v1alpha1.StepStatus
	// Step is the one whose workers the rest are about, if steps have pods of their own.
	Step string
	// Queue, unless it is nil, also counts the workers that are not listed.
	Queue   *v1alpha1.QueueStatus
	Workers []v1alpha1.WorkerStatus
	Log     string
	// Problem says why there is no Run, or why it is not the one that was asked for.
	Problem string
}

// TakeWork has the steps and the workers from a status that is about the run.
func (r *Report) TakeWork(status *v1alpha1.RunEngineStatus) {
	r.Steps, r.Step, r.Queue, r.Workers = status.Steps, status.Step, status.Queue, status.Workers
}

type counts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type suites struct {
	XMLName xml.Name `xml:"testsuites"`
	counts
	Suite suite `xml:"testsuite"`
}

type suite struct {
	Name string `xml:"name,attr"`
	counts
	Seconds   string     `xml:"time,attr,omitempty"`
	Timestamp string     `xml:"timestamp,attr,omitempty"`
	Cases     []testCase `xml:"testcase"`
}

type testCase struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	Seconds string   `xml:"time,attr,omitempty"`
	Skipped *verdict `xml:"skipped"`
	Error   *verdict `xml:"error"`
	Failure *verdict `xml:"failure"`
	Output  string   `xml:"system-out,omitempty"`
}

// verdict has its message twice, since some readers show only the one and some the other.
type verdict struct {
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func newVerdict(kind, message string) *verdict {
	return &verdict{Type: line(kind), Message: line(message), Text: line(message)}
}

// line also replaces the characters that XML allows and that could drive a terminal.
func line(s string) string {
	return text.Line(s, maxLine)
}

// XML has a test case for each step and each worker, and a last one for the run's outcome and cleanup.
func (r Report) XML() ([]byte, error) {
	s := suite{Name: line(cmp.Or(r.Engine, "runengine"))}
	class := s.Name
	if r.Namespace != "" {
		class = line(r.Namespace) + "." + class
	}
	for _, step := range r.Steps {
		s.add(class, stepCase(step))
	}
	for _, c := range r.workerCases() {
		s.add(class, c)
	}
	whole := r.wholeCase()
	if run := r.Run; run != nil && run.StartTime != nil && run.FinishTime != nil {
		s.Timestamp = run.StartTime.UTC().Format("2006-01-02T15:04:05")
		s.Seconds = seconds(run.FinishTime.Sub(run.StartTime.Time))
		whole.Seconds = s.Seconds
	}
	s.add(class, whole)
	body, err := xml.MarshalIndent(suites{counts: s.counts, Suite: s}, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, body), err
}

func (s *suite) add(class string, c testCase) {
	c.Class = class
	s.Cases = append(s.Cases, c)
	s.Tests++
	switch {
	case c.Failure != nil:
		s.Failures++
	case c.Error != nil:
		s.Errors++
	case c.Skipped != nil:
		s.Skipped++
	}
}

func stepCase(step v1alpha1.StepStatus) testCase {
	c := testCase{Name: line(step.Name)}
	if step.StartTime != nil && step.FinishTime != nil && !step.PassedBefore {
		c.Seconds = seconds(step.FinishTime.Sub(step.StartTime.Time))
	}
	c.Output = outputLines(step.Outputs)
	switch {
	case step.PassedBefore:
		c.Skipped = newVerdict("", "It has passed in an earlier run.")
	case step.State == v1alpha1.StepPassed:
		c.Output += line(step.Message)
	case step.State == v1alpha1.StepFailed:
		c.Failure = newVerdict(string(v1alpha1.ReasonStepFailed), cmp.Or(step.Message, "The step failed."))
	default:
		// It has no result of its own. If that is a fault, the run's case has it.
		c.Skipped = newVerdict("", text.Paragraph(string(step.State), step.Message))
	}
	return c
}

func seconds(d time.Duration) string {
	return fmt.Sprint(int64(max(d, 0) / time.Second))
}

func outputLines(outputs map[string]string) (lines string) {
	for _, key := range slices.Sorted(maps.Keys(outputs)) {
		lines += line(key+"="+outputs[key]) + "\n"
	}
	return lines
}

// workerCases has none for a step that has passed, as the status has none for those before it.
func (r Report) workerCases() (cases []testCase) {
	if r.Step != "" && enginestate.StepPassed(*enginestate.StatusOfStep(r.Steps, r.Step)) {
		return nil
	}
	for _, worker := range r.Workers {
		cases = append(cases, r.workerCase(worker))
	}
	cases = append(cases, r.unlistedCases()...)
	for i := range cases {
		cases[i].Name = text.OnlyIf(r.Step != "", line(r.Step)+": ") + cases[i].Name
	}
	return cases
}

// workerCase fails only with the run, so that a CI system and the exit code agree.
func (r Report) workerCase(worker v1alpha1.WorkerStatus) testCase {
	c := testCase{Name: "worker " + line(enginestate.WorkerName(worker))}
	if worker.StartTime != nil && worker.FinishTime != nil {
		c.Seconds = seconds(worker.FinishTime.Sub(worker.StartTime.Time))
	}
	c.Output = outputLines(worker.Outputs)
	switch {
	case worker.Reason == v1alpha1.ReasonRunnerSucceeded:
	case worker.Reason == "":
		c.Skipped = newVerdict("", "Its end was not seen.")
	case !enginestate.WorkerFailed(worker):
		c.Skipped = newVerdict(string(worker.Reason), "The attempt ended first.")
	case r.Run != nil && r.Run.Phase == v1alpha1.PhaseCompleted:
		c.Skipped = newVerdict(string(worker.Reason), text.Paragraph("It failed, which tolerateFailures covers", worker.Message))
	default:
		c.Failure = newVerdict(string(worker.Reason), cmp.Or(worker.Message, "The worker failed."))
	}
	return c
}

// unlistedCases has one for each kind of worker that has none of its own. Their names have no count, so that a CI system can compare runs.
func (r Report) unlistedCases() (cases []testCase) {
	if r.Queue == nil {
		return nil
	}
	succeeded, failed, failedIndexes := r.Queue.Succeeded-r.Queue.Skipped, r.Queue.Failed, indexes.Parse(r.Queue.FailedIndexes)
	unstarted := r.Queue.Total - r.Queue.Succeeded - r.Queue.Failed
	for _, worker := range r.Workers {
		switch {
		case worker.Reason == v1alpha1.ReasonRunnerSucceeded:
			succeeded--
		case failedIndexes.Has(worker.Index) || r.Queue.FailedIndexes == "" && failed > 0 && enginestate.WorkerFailed(worker):
			failed--
		default:
			unstarted--
		}
	}
	add := func(count int32, c testCase) {
		if count > 0 {
			cases = append(cases, c)
		}
	}
	add(succeeded, testCase{Name: "workers that succeeded", Output: fmt.Sprintf("%d succeeded.", succeeded)})
	failures := testCase{Name: "more workers that failed", Failure: newVerdict("", fmt.Sprintf("%d more failed.", failed))}
	if r.Run != nil && r.Run.Phase == v1alpha1.PhaseCompleted {
		failures.Skipped, failures.Failure = failures.Failure, nil
	}
	add(failed, failures)
	add(r.Queue.Skipped, testCase{Name: "workers that succeeded before", Skipped: newVerdict("", fmt.Sprintf("%d succeeded in an earlier run.", r.Queue.Skipped))})
	add(unstarted, testCase{Name: "workers that did not start", Skipped: newVerdict("", fmt.Sprintf("%d did not get their turn.", unstarted))})
	return cases
}

func (r Report) wholeCase() testCase {
	c := testCase{Name: runCase, Output: text.Tail(r.Log, MaxLogBytes)}
	switch run := r.Run; {
	case run == nil || r.Problem != "":
		c.Error = newVerdict("NoResult", cmp.Or(r.Problem, "The end of the run was not seen."))
	case run.Phase != v1alpha1.PhaseCompleted:
		c.Failure = newVerdict(string(run.Reason), text.Paragraph(run.Message, leftBehind(run)))
	case run.LeftBehind != "":
		c.Failure = newVerdict("CleanupFailed", leftBehind(run))
	}
	return c
}

func leftBehind(run *v1alpha1.PastRun) string {
	if run.LeftBehind == "" {
		return ""
	}
	return "The cleanup is unfinished. " + run.LeftBehind
}
