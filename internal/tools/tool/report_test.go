package tool

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/report"
)

// written returns the termination message that say leaves, which must be short.
func written(t *testing.T, say func(*Report)) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "termination-log")
	say(NewReport(path))
	message, err := os.ReadFile(path)
	expect.NoError(t, err)
	if len(message) > longReport {
		t.Errorf("the message has %d bytes: %s", len(message), message)
	}
	return string(message)
}

func TestALongReportKeepsWhatIsStillChanged(t *testing.T) {
	changed := v1alpha1.TargetStatus{Kind: "Deployment", Name: "cart", State: v1alpha1.TargetChanged}
	got, err := report.Parse(written(t, func(r *Report) {
		expect.NoError(t, r.SetTarget(changed))
		for i := range 100 {
			expect.NoError(t, r.SetTarget(v1alpha1.TargetStatus{Kind: "Deployment", Name: fmt.Sprint("web-", i), State: v1alpha1.TargetReverted}))
		}
	}))
	expect.NoError(t, err)
	expect.Equal(t, "the first target", got.Targets[0], changed)
}

func TestALongReasonKeepsItsBeginning(t *testing.T) {
	reason := errors.New("the cause" + strings.Repeat(" <and more>", 1000))
	plain := written(t, func(r *Report) { expect.NoError(t, r.Fail("outage", reason)) })
	if !strings.HasPrefix(plain, "the cause") || len(plain) > shortMessage {
		t.Errorf("the plain message is %q", plain)
	}

	got, err := report.Parse(written(t, func(r *Report) {
		expect.NoError(t, r.SetTarget(v1alpha1.TargetStatus{Kind: "Deployment", Name: strings.Repeat("n", 253), State: v1alpha1.TargetChanged}))
		expect.NoError(t, r.Fail("outage", reason))
	}))
	expect.NoError(t, err)
	expect.Contains(t, "the step", fmt.Sprint(got.Steps), "outage Failed the cause")
}
