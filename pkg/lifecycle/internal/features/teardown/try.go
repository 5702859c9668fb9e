package teardown

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/timing"
)

const defaultTimeoutSeconds = 300

// trySeconds follows the spec while that has a teardown, as raising it is how a held deletion gets through.
func trySeconds(v decide.View) int32 {
	present := ptr.Deref(v.Spec.Cleanup.Teardown, v1alpha1.Teardown{}).TimeoutSeconds
	return ptr.Deref(cmp.Or(present, v.RunSettings().TeardownTimeoutSeconds), defaultTimeoutSeconds)
}

func tryDeadline(v decide.View) time.Time {
	// Stored times are rounded down, and the teardown is due its full time.
	return v.Status.Teardown.StartTime.Add(timing.Seconds(trySeconds(v)) + time.Second)
}

func endTry(d *decide.Draft, state v1alpha1.TeardownState, format string, args ...any) {
	try := d.Status.Teardown
	if state == v1alpha1.TeardownRetrying && triesUsedUp(d.View) {
		state = v1alpha1.TeardownFailed
	}
	try.State, try.FinishTime = state, d.Timestamp()
	try.Message = text.Line(text.Paragraph(text.Line(fmt.Sprintf(format, args...), enginestate.MaxMessage)), enginestate.MaxMessage)
	d.Status.Findings, d.Degraded = nil, nil
}
