// Package features has the one list of features, and a package for each. No feature imports another.
package features

import (
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/control"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/correction"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/damage"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/failfast"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/freeze"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/guard"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/jobrules"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/lock"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/notify"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/once"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/podcheck"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/readiness"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/record"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/request"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/rerun"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/restore"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/safeinputs"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/schedule"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/series"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/standin"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/steps"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/teardown"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/timeout"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/ttl"
	"github.com/runengine/runengine/pkg/lifecycle/internal/features/workers"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// all gives the order at every point: of two interruptions the earlier gives the outcome, of two gates
// the earlier is passed first, and of two closers the later goes first.
var all = []func(*decide.Points){
	damage.Register, // An acknowledged wait has ended, even if a stop follows.
	standin.Register,
	control.Register, // A person's word counts before any limit.
	rerun.Register,
	timeout.Register,
	schedule.Register,
	notify.Register,
	record.Register, // It reads logs before a teardown or a sweep can remove them.
	request.Register,
	freeze.Register, // A run that it holds has its request, and waits for no lock.
	lock.Register,   // Only a run that may start queues for it.
	series.Register, // A Job that waits for the lock of an unclean run goes on waiting.
	once.Register,   // A marker is taken last, and has its outcome before the lock is free.
	restore.Register,
	jobrules.Register,
	workers.Register, // It needs to know how many there are, and what a marker says of them.
	correction.Register,
	safeinputs.Register,
	steps.Register,
	podcheck.Register,
	readiness.Register,
	failfast.Register,
	guard.Register,
	teardown.Register,
	ttl.Register, // It goes by whether any other has more to do.
}

// Points returns them with all features added. Each reconciler needs its own.
func Points() *decide.Points {
	points := &decide.Points{}
	for _, register := range all {
		register(points)
	}
	return points
}
