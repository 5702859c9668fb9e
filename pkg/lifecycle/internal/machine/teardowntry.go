package machine

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

const defaultTeardownTimeoutSeconds = 300

func (v view) tearingDown() bool {
	return enginestate.TeardownIs(v.status, v1alpha1.TeardownRunning)
}

// trySeconds follows the spec while that has a teardown, as raising it is how a held deletion gets through.
func (v view) trySeconds() int32 {
	present := ptr.Deref(v.spec.Cleanup.Teardown, v1alpha1.Teardown{}).TimeoutSeconds
	return ptr.Deref(cmp.Or(present, v.settings().TeardownTimeoutSeconds), defaultTeardownTimeoutSeconds)
}

func (v view) tryDeadline() time.Time {
	// Stored times are rounded down, and the teardown is due its full time.
	return v.status.Teardown.StartTime.Add(timing.Seconds(v.trySeconds()) + time.Second)
}

func (d *decision) endTry(state v1alpha1.TeardownState, format string, args ...any) {
	try := d.status.Teardown
	if state == v1alpha1.TeardownRetrying && d.triesUsedUp() {
		state = v1alpha1.TeardownFailed
	}
	try.State, try.FinishTime = state, d.timestamp()
	try.Message = text.Line(text.Paragraph(text.Line(fmt.Sprintf(format, args...), enginestate.MaxMessage)), enginestate.MaxMessage)
	d.status.Findings, d.degraded = nil, nil
}
