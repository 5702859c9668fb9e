package fairqueue

import (
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const (
	// company is how long a namespace's pass counts as that namespace being at work.
	company = time.Second
	// slowPass is longer than a pass takes on an API server that has time to spare.
	slowPass = 100 * time.Millisecond
	// longestHold keeps passes that hang from holding up the rest of their namespace.
	longestHold = time.Second
	holdStep    = 10 * time.Millisecond
)

// pacer limits the passes of a namespace while passes are slow and another namespace is at work. A turn in
// the queue is not enough then: each call of the other would wait behind the burst's in the API server.
type pacer struct {
	// share is how many passes a namespace may then have at once.
	share int

	mu       sync.Mutex
	underWay map[reconcile.Request]pass
	// latest is the namespace whose pass began or ended last, and other the last before it. Low priority does not count.
	latest, other activity
	// lastSlow is when a slow pass last ended.
	lastSlow time.Time
}

type pass struct {
	began    time.Time
	priority int
}

type activity struct {
	namespace string
	time      time.Time
}

// begin returns when the pass may begin.
func (p *pacer) begin(engine reconcile.Request, priority int) {
	for giveUp := time.Now().Add(longestHold); !p.tryToBegin(engine, priority, priority > Normal || !time.Now().Before(giveUp)); {
		time.Sleep(holdStep)
	}
}

func (p *pacer) tryToBegin(engine reconcile.Request, priority int, anyway bool) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !anyway && p.inTheWay(engine.Namespace) {
		return false
	}
	p.underWay[engine] = pass{time.Now(), priority}
	p.noteWork(engine)
	return true
}

func (p *pacer) inTheWay(namespace string) bool {
	other, passes := p.latest, 0
	if other.namespace == namespace {
		other = p.other
	}
	for engine := range p.underWay {
		if engine.Namespace == namespace {
			passes++
		}
	}
	return passes >= p.share && time.Since(other.time) < company && time.Since(p.lastSlow) < company
}

func (p *pacer) end(engine reconcile.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.underWay[engine].began) >= slowPass {
		p.lastSlow = time.Now()
	}
	p.noteWork(engine)
	delete(p.underWay, engine)
}

func (p *pacer) noteWork(engine reconcile.Request) {
	if p.underWay[engine].priority < Normal {
		return
	}
	if p.latest.namespace != engine.Namespace {
		p.other = p.latest
	}
	p.latest = activity{engine.Namespace, time.Now()}
}
