package fairqueue

import (
	"sync"
	"time"
)

const (
	// company is how long a namespace's pass counts as that namespace being at work.
	company = time.Second
	// longestHold keeps passes that hang from holding up the rest of their namespace.
	longestHold = time.Second
	holdStep    = 10 * time.Millisecond
)

// Pacer limits the passes of one namespace while another is at work. A turn in the queue is not
// enough: each request of the other would still wait behind the burst's in the API server.
type Pacer struct {
	// Share is how many passes a namespace may then have at once.
	Share int

	mu       sync.Mutex
	underWay map[string]int
	// latest is the namespace whose pass began or ended last, and other the last before it.
	latest, other activity
}

type activity struct {
	namespace string
	time      time.Time
}

// Begin returns when the pass may begin.
func (p *Pacer) Begin(namespace string) (end func()) {
	for giveUp := time.Now().Add(longestHold); !p.tryToBegin(namespace, !time.Now().Before(giveUp)); {
		time.Sleep(holdStep)
	}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.note(namespace, -1)
	}
}

// Crowded is true when enough passes are under way to slow each other down.
func (p *Pacer) Crowded() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	passes := 0
	for _, count := range p.underWay {
		passes += count
	}
	return passes > 2
}

func (p *Pacer) tryToBegin(namespace string, anyway bool) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	other := p.latest
	if other.namespace == namespace {
		other = p.other
	}
	if p.underWay[namespace] >= p.Share && time.Since(other.time) < company && !anyway {
		return false
	}
	p.note(namespace, 1)
	return true
}

func (p *Pacer) note(namespace string, change int) {
	if p.underWay == nil {
		p.underWay = map[string]int{}
	}
	if p.underWay[namespace] += change; p.underWay[namespace] == 0 {
		delete(p.underWay, namespace)
	}
	if p.latest.namespace != namespace {
		p.other = p.latest
	}
	p.latest = activity{namespace, time.Now()}
}
