package machine

import (
	"cmp"
	"fmt"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/pkg/lifecycle/internal/sweep"
)

// sweepAttempt removes what the attempt made, or stops it and keeps it.
func sweepAttempt(v view) result {
	if reads := v.sweepReads(); len(reads) > 0 {
		return needs(reads...)
	}
	d, next := v.draft(), v.sweepKeeping(v.retention())
	d.recordPods(diagnose.ExamineAll(v.attemptPods(), v.now))
	if d.recordSweep(next); !next.Done {
		return waitFor("").from(d)
	}
	return result{}.from(d)
}

func (v view) retention() sweep.Retention {
	policy, phase := v.settings().Policy, enginestate.FinalPhase(v.status.Reason)
	switch {
	case v.deleted() || v.stopped() || v.status.NextRun != "" || phase == v1alpha1.PhaseStopped:
		return sweep.KeepNothing
	case v.triesAgain():
		return sweep.KeepRunners
	case policy == v1alpha1.CleanupPolicyDelete, policy == v1alpha1.CleanupPolicyDeleteOnSuccess && phase == v1alpha1.PhaseCompleted:
		return sweep.KeepNothing
	}
	return sweep.KeepFinished
}

// previousRunGone removes what the previous run retained.
func previousRunGone(v view) result {
	if v.status.Run == 1 || v.status.Attempt > 1 {
		return result{}
	}
	if reads := v.objectReads(); len(reads) > 0 {
		return needs(reads...)
	}
	d, next := v.draft(), v.sweepKeeping(sweep.KeepNothing)
	if d.recordSweep(next); !next.Done {
		usual := fmt.Sprintf("Waiting until the objects of run %d are gone; see status.cleanup.", v.status.Run-1)
		return waitAs(v1alpha1.ReasonClearing, "%s", cmp.Or(enginestate.StuckOn(d.status), usual)).from(d)
	}
	if d.status.Cleanup = nil; d.status.Reason == v1alpha1.ReasonClearing {
		d.setCreating()
	}
	return result{}.from(d)
}

func (v view) sweepKeeping(keep sweep.Retention) sweep.Result {
	s := v.sweep()
	s.Keep, s.Unrecorded = keep, v.unrecordedPods()
	return s.Next()
}

func (d *decision) recordSweep(next sweep.Result) {
	d.status.Cleanup = next.Progress
	d.cleanUp(next.Operations...)
	d.wakeAt(next.WakeAt)
}
