package tool

import (
	"os"
	"slices"
	"strconv"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/report"
)

const (
	// shortMessage is what a kubelet keeps of each termination message in a pod of twelve containers.
	shortMessage = 1024
	// maxReason leaves room in that for a target with the longest of names.
	maxReason = 300
	// longReport is what it keeps in a pod of four, such as a teardown's.
	longReport = 3072
)

// Report is the container's termination message. Each method writes it at once.
type Report struct {
	path    string
	content report.Report
}

// NewReport returns an empty report, which goes to that file.
func NewReport(path string) *Report {
	return &Report{path: path}
}

// SetTarget adds a target, or replaces the entry for the same object.
func (r *Report) SetTarget(target v1alpha1.TargetStatus) error {
	r.content.SetTarget(target)
	return r.write()
}

// SetCount sets an output.
func (r *Report) SetCount(key string, count int) error {
	r.content.SetOutput(key, strconv.Itoa(count))
	return r.write()
}

// Withdraw takes back all that was reported.
func (r *Report) Withdraw() error {
	if r.isEmpty() {
		return nil
	}
	r.content = report.Report{}
	return os.Truncate(r.path, 0)
}

// Fail says why the container fails. With nothing else to report, that is plain text.
// Otherwise it is the message of the step, and is left out if there is no step.
func (r *Report) Fail(step string, reason error) error {
	switch {
	case r.isEmpty():
		return os.WriteFile(r.path, []byte(beginning(reason.Error())), 0o644)
	case step == "":
		return nil
	}
	r.content.SetStep(step, v1alpha1.StepFailed, text.Line(reason.Error(), maxReason))
	return r.write()
}

func (r *Report) isEmpty() bool {
	return len(r.content.Targets) == 0 && len(r.content.Outputs) == 0
}

// write keeps a long report short by leaving out targets that are Reverted.
// A teardown that succeeds says as much of every target that it does not name.
func (r *Report) write() error {
	short := r.content
	short.Targets = slices.Clone(short.Targets)
	for len(short.Targets) > 1 && !isShort(short) {
		i := slices.IndexFunc(short.Targets, func(t v1alpha1.TargetStatus) bool { return t.State == v1alpha1.TargetReverted })
		if i < 0 {
			break
		}
		short.Targets = slices.Delete(short.Targets, i, i+1)
	}
	return short.Write(report.WriteOptions{Path: r.path})
}

func isShort(r report.Report) bool {
	encoded, err := r.Encode()
	return err == nil && len(encoded) <= longReport
}

// beginning cuts a message here, since a kubelet would keep its end.
func beginning(message string) string {
	if text.Size(message) > shortMessage {
		return text.Line(message, shortMessage)
	}
	return text.Printable(message)
}
