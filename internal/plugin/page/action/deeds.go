package action

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// State is how far an answer has come.
type State string

// The states. After Refused nothing has changed, and after Unknown another answer to the same question is safe.
const (
	Working State = "working"
	Done    State = "done"
	Refused State = "refused"
	Unknown State = "unknown"
)

// Report is what is known of an answer.
type Report struct {
	State State
	Result
}

// Subject is an action and its object.
type Subject struct {
	Action string
	types.NamespacedName
}

// Patience bounds the tries for one answer.
type Patience struct {
	// Call is for one try, and Pause between two.
	Call, Pause time.Duration
	// Sending is how long a write may be repeated: a later one might surprise. Finding is how long its fate is looked for.
	Sending, Finding time.Duration
}

// DefaultPatience is for a person who watches.
var DefaultPatience = Patience{Call: 10 * time.Second, Pause: time.Second, Sending: 30 * time.Second, Finding: 5 * time.Minute}

const (
	// triesWithoutDoubt rides out a moment's trouble. Whoever hears that nothing was done can press again.
	triesWithoutDoubt = 2
	keptFor           = time.Hour
	// toldFor is how long the end of a doubt stays on every page.
	toldFor = 30 * time.Second
)

// Deeds are the answers that have been given. Each is carried out apart from the browser's call, which may be lost too.
type Deeds struct {
	Patience Patience

	mu   sync.Mutex
	byID map[string]*deed
}

// deed is all answers to one question. Deeds.mu guards it.
type deed struct {
	Subject
	// press tells a new answer from the same one again.
	press        string
	first, ended time.Time
	// doubted is true once a write has had no answer.
	doubted bool
	report  Report
	over    chan struct{}
}

// IDFor is for a new question. It gets that of an earlier one whose write may yet turn up, so that both count as one.
func (d *Deeds) IDFor(subject Subject) (id string, reused bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for id, earlier := range d.byID {
		if earlier.Subject == subject && (earlier.report.State == Working || earlier.report.State == Unknown) {
			return id, true
		}
	}
	return cluster.NewWriteID(), false
}

// Press carries out an answer until the context ends, unless it has been given before. The channel is closed once Report has its end.
func (d *Deeds) Press(ctx context.Context, subject Subject, a Answer) <-chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.byID, func(_ string, old *deed) bool { return old.report.State != Working && time.Since(old.ended) > keptFor })
	id, press := a.Form.Get("id"), a.Form.Get("press")
	this := d.byID[id]
	switch {
	case this == nil:
		this = &deed{Subject: subject}
		d.byID = maps.Collect(maps.All(d.byID))
		d.byID[id] = this
	case this.press == press || this.report.State == Working || this.report.State == Done:
		this.press = press
		return this.over
	}
	if !this.doubted {
		this.first = time.Now()
	}
	this.press, this.report, this.over = press, Report{State: Working}, make(chan struct{})
	a.Client, a.id, a.first = a.Client.Signing(id), id, this.first
	go d.carryOut(ctx, this, &errand{Action: All[subject.Action], answer: a, patience: d.Patience, doubted: this.doubted, began: time.Now()})
	return this.over
}

func (d *Deeds) carryOut(ctx context.Context, this *deed, e *errand) {
	for {
		report := e.try(ctx)
		d.mu.Lock()
		this.report, this.doubted, this.ended = report, e.doubted, time.Now()
		if report.State != Working {
			close(this.over)
		}
		d.mu.Unlock()
		if report.State != Working || !follow.Pause(ctx, d.Patience.Pause) {
			return
		}
	}
}

// Report is for the ID of an answer that has been pressed.
func (d *Deeds) Report(id string) Report {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.byID[id].report
}

// Doubt is an answer whose write has had none.
type Doubt struct {
	ID string
	Subject
	Report
}

// Doubts are those that a reader must hear of, though the tab that gave them may be closed. The oldest is first.
func (d *Deeds) Doubts() (doubts []Doubt) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for id, this := range d.byID {
		if this.doubted && (time.Since(this.ended) < toldFor || this.report.State == Working || this.report.State == Unknown && time.Since(this.ended) < keptFor) {
			doubts = append(doubts, Doubt{id, this.Subject, this.report})
		}
	}
	slices.SortFunc(doubts, func(a, b Doubt) int { return d.byID[a.ID].first.Compare(d.byID[b.ID].first) })
	return doubts
}
