package action

import (
	"context"
	"maps"
	"net/url"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// State is how far an answer has come.
type State string

// The states. After Refused nothing has been stored, and after Unknown another answer to the same question is safe.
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
	// answered is the essence of the form that has been carried out.
	answered string
}

// essence is the same for two presses that ask for the same.
func essence(form url.Values) string {
	form = maps.Clone(form)
	form.Del("press")
	return form.Encode()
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
	form         url.Values
	first, ended time.Time
	// unanswered is the last answer whose write has had none from the cluster, or nil.
	unanswered *Answer
	report     Report
	over       chan struct{}
}

// mayYetTurnUp reports whether a write of the deed's may be stored, now or later, without its report saying so.
func (d *Deeds) mayYetTurnUp(this *deed) bool {
	switch age := time.Since(this.ended); this.report.State {
	case Unknown:
		return age < keptFor
	case Refused:
		return this.unanswered != nil && age < d.Patience.Finding
	default:
		return this.report.State == Working
	}
}

// Ask adds what has become of an earlier answer. While that is not known, a question about the very same thing gets
// the earlier one's ID, so that both count as one.
func (d *Deeds) Ask(ctx context.Context, client *cluster.Client, subject Subject, query url.Values) (Question, error) {
	found := d.settle(ctx, subject)
	q, err := All[subject.Action].Ask(ctx, client, subject.Name, query)
	q.ID, q.Warnings = cluster.NewWriteID(), append(q.Warnings, found...)
	d.mu.Lock()
	defer d.mu.Unlock()
	for id, earlier := range d.byID {
		if earlier.Subject == subject && d.mayYetTurnUp(earlier) && q.isAnsweredBy(earlier.form) {
			q.ID, q.Warnings = id, append(q.Warnings, "An earlier try of this has had no answer. The two count as one, so nothing is done twice.")
			break
		}
	}
	return q, err
}

// settle looks once more for the writes that have been given up on, and tells of those that were stored.
func (d *Deeds) settle(ctx context.Context, subject Subject) (found []string) {
	lost := map[*deed]*Answer{}
	d.mu.Lock()
	for _, this := range d.byID {
		if this.Subject == subject && this.report.State != Working && d.mayYetTurnUp(this) {
			lost[this] = this.unanswered
		}
	}
	d.mu.Unlock()
	for this, answer := range lost {
		report := (&errand{Action: All[subject.Action], patience: d.Patience, unanswered: answer}).lookBack(ctx)
		d.mu.Lock()
		if report.State == Done && this.report.State != Working {
			this.report, this.ended = report, time.Now()
			found = append(found, "An earlier try of this was carried out after all, and this would be a second. "+report.Text)
		}
		d.mu.Unlock()
	}
	return found
}

// Press carries out an answer until the context ends, unless it has been given before. The channel is closed once Report has its end.
func (d *Deeds) Press(ctx context.Context, subject Subject, a Answer) <-chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byID == nil {
		d.byID = map[string]*deed{}
	}
	// One in doubt stays, since its dialog may be open for any time.
	maps.DeleteFunc(d.byID, func(_ string, old *deed) bool {
		return old.report.State != Working && old.unanswered == nil && time.Since(old.ended) > keptFor
	})
	id, press := a.Form.Get("id"), a.Form.Get("press")
	this := d.byID[id]
	switch {
	case this == nil:
		this = &deed{Subject: subject, first: time.Now()}
		d.byID[id] = this
	case this.press == press || this.report.State == Working || this.report.State == Done:
		this.press = press
		return this.over
	}
	this.press, this.form, this.report, this.over = press, a.Form, Report{State: Working}, make(chan struct{})
	a.Client, a.id, a.given = a.Client.Signing(id), id, time.Now()
	go d.carryOut(ctx, this, &errand{Action: All[subject.Action], answer: a, patience: d.Patience, unanswered: this.unanswered})
	return this.over
}

func (d *Deeds) carryOut(ctx context.Context, this *deed, e *errand) {
	for {
		report := e.try(ctx)
		d.mu.Lock()
		this.report, this.unanswered, this.ended = report, e.unanswered, time.Now()
		if report.State != Working {
			close(this.over)
		}
		d.mu.Unlock()
		if report.State != Working || !follow.Pause(ctx, d.Patience.Pause) {
			return
		}
	}
}

// Report is for a form that has been pressed.
func (d *Deeds) Report(form url.Values) Report {
	d.mu.Lock()
	defer d.mu.Unlock()
	report := d.byID[form.Get("id")].report
	if report.State == Done && report.answered != essence(form) {
		report.State, report.Text = Refused, "This was not sent, because an earlier try with other values has been carried out. "+report.Text+" For a second, close this and press the button again."
	}
	return report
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
		if this.unanswered != nil && (time.Since(this.ended) < toldFor || this.report.State == Working || this.report.State == Unknown && time.Since(this.ended) < keptFor) {
			doubts = append(doubts, Doubt{id, this.Subject, this.report})
		}
	}
	slices.SortFunc(doubts, func(a, b Doubt) int { return d.byID[a.ID].first.Compare(d.byID[b.ID].first) })
	return doubts
}
