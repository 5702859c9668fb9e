package simulation

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Sinks are those that a manager must be given.
var Sinks = []string{"ops", "audit"}

// Post is a notification on its way to a sink.
type Post struct {
	v1alpha1.Notification
	Engine types.UID
}

// Answer is how a try to send a post went.
type Answer int

// A post that is Refused is not to be tried again.
const (
	Taken Answer = iota
	Unanswered
	Refused
)

// Sender is the part of a manager that sends notifications, one at a time to each sink.
type Sender interface {
	// Next is nil if there is nothing to send.
	Next(sink string) *Post
	// Settle takes the answer to the last of those, and reports whether that is news for the engine.
	Settle(sink string, answer Answer) bool
}

type sinkState string

const (
	up       sinkState = "up"
	slow     sinkState = "slow"
	down     sinkState = "down"
	refusing sinkState = "refusing"

	// slowAnswer is just within the manager's patience.
	slowAnswer = 9 * time.Second
	// longestOutage is well short of the time after which the manager gives up.
	longestOutage = time.Hour
)

type sink struct {
	state sinkState
	// changes counts those of its state. A sender that has found it down tries again after the next.
	changes int
	// seen has the posts that have reached it, by ID.
	seen map[string]Post
}

// try is a manager's latest to send to one sink.
type try struct {
	// answerAt is zero unless the answer is on its way.
	answerAt time.Time
	// downUntil is the change of the sink that it waits for.
	downUntil int
}

func (w *world) sinkChanges(c *choice) {
	if len(w.manifest.Spec.Notify) > 0 {
		w.setSink(pick(c, Sinks...), pick(c, up, down, slow, up, down, refusing))
	}
}

func (w *world) setSink(name string, state sinkState) {
	if s := w.sinks[name]; s.state != state {
		w.narrate("sink %s is %s", name, state)
		s.state, s.changes = state, s.changes+1
	}
}

func (w *world) anySinkIsDown() bool {
	return slices.ContainsFunc(Sinks, func(name string) bool { return w.sinks[name].state == down })
}

// sendNews takes the next step with one sink, if there is one.
func (p *process) sendNews(name string) bool {
	w, s, last := p.world, p.world.sinks[name], p.tries[name]
	switch {
	case last.answerAt.After(w.now) || last.downUntil > s.changes:
		return false
	case !last.answerAt.IsZero():
		p.settle(name, Taken, try{})
		return true
	}
	post := p.Sender.Next(name)
	if post == nil {
		return false
	}
	w.narrate("  manager: send %s/%s of run %d %s to %s, which is %s", post.Occasion, post.Reason, post.Run, post.Request, name, s.state)
	w.tally["a notification to a sink that is "+string(s.state)]++
	if s.state != down {
		w.hear(name, *post)
	}
	switch s.state {
	case up:
		p.settle(name, Taken, try{})
	case slow:
		p.tries[name] = try{answerAt: w.now.Add(slowAnswer)}
	case down:
		p.settle(name, Unanswered, try{downUntil: s.changes + 1})
	case refusing:
		p.untold[name] = true
		p.settle(name, Refused, try{})
	}
	return true
}

func (p *process) settle(sink string, answer Answer, next try) {
	p.tries[sink] = next
	if p.Sender.Settle(sink, answer) {
		p.engines.Add(engineKey)
	}
}

// checkSinkProblems is for each status.
func (w *world) checkSinkProblems(before *v1alpha1.RunEngineStatus, engine *v1alpha1.RunEngine) {
	for _, problem := range engine.Status.Notify.Problems {
		if slices.Contains(before.Notify.Problems, problem) || problem.State == v1alpha1.SinkRetrying {
			continue
		}
		if problem.State != v1alpha1.SinkGivenUp || !w.pass.process.untold[problem.Sink] {
			w.breaks(newsIsTrue, "sink %s is called %s, and has refused nothing", problem.Sink, problem.State)
		}
		delete(w.pass.process.untold, problem.Sink)
	}
}

// sitOutSinks plays sinks that stay down, and then brings them up.
func (w *world) sitOutSinks() {
	if w.anySinkIsDown() {
		if w.deletesInOutage {
			w.userDeletes(new(choice))
		}
		w.comeToRest()
		if e := w.engine; e != nil && (!e.Status.Phase.Final() || deleted(e)) && w.awaitsSink(e.UID) {
			w.breaks(sinksHoldNothing, "the engine stays %s/%s while a sink is down", e.Status.Phase, e.Status.Reason)
		}
	}
	for _, name := range Sinks {
		w.setSink(name, up)
	}
}
