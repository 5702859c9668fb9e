// Package action has what the page's buttons do. Each action first asks, and its answer is safe to send any number of times.
package action

import (
	"context"
	"net/url"
	"time"

	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/predict"
)

// All has each by the name in its address.
var All = map[string]Action{
	string(predict.Stop):        onEngine(predict.Stop, "Stop", "is set to stop"),
	string(predict.Kill):        onEngine(predict.Kill, "Kill", "is set to kill"),
	string(predict.Restart):     onEngine(predict.Restart, "Restart", "is set to restart"),
	string(predict.Continue):    onEngine(predict.Continue, "Continue", "is set to continue"),
	string(predict.LiftStop):    onEngine(predict.LiftStop, "Lift the stop", "is active again"),
	string(predict.Acknowledge): onEngine(predict.Acknowledge, "Acknowledge", "has your acknowledgement"),
	string(predict.MarkDone):    onEngine(predict.MarkDone, "Mark as done", "has your word that the work is done"),
	"start":                     {askToStart, start, findRequest},
	"continue-by-request":       {askToContinue, requestToContinue, findRequest},
	"approve":                   {askToApprove, approve, findApproval},
	"reject":                    {askToReject, reject, findRejection},
	"unlock":                    {askToUnlock, unlock, findUnlock},
	"freeze":                    {askToFreeze, storeFreezes, findFreezes},
	"thaw":                      {askToThaw, thaw, findThaw},
}

// Action is for the object of that name in the client's namespace.
type Action struct {
	// Ask only reads.
	Ask func(ctx context.Context, client *cluster.Client, name string, query url.Values) (Question, error)
	// send writes. The same answer again does nothing twice.
	send func(context.Context, Answer) (Result, error)
	// find repeats nothing. Its result is empty unless the answer has been carried out.
	find func(context.Context, Answer) (Result, error)
}

// Question says what an action will do.
type Question struct {
	// ID comes back with the answer.
	ID    string
	Title string
	predict.Words
	// Facts and Spec are what an approver reads.
	Facts  []Fact
	Spec   string
	Fields []Field
	// Consent, unless it is empty, labels a box that must be ticked, and is sent as "force".
	Consent string
	// Verb labels the button that does it.
	Verb  string
	Harsh bool
	// Shown identifies what the question is about, so that the answer cannot land on anything else.
	Shown url.Values
}

// isAnsweredBy is false if the question is about nothing in particular, as then its fields say what is meant.
func (q Question) isAnsweredBy(form url.Values) bool {
	for name := range q.Shown {
		if form.Get(name) != q.Shown.Get(name) {
			return false
		}
	}
	return len(q.Shown) > 0
}

// Fact is some lines under a label.
type Fact struct {
	Label string
	Lines []string
	// Verbatim is true for values and output.
	Verbatim bool
}

// Field takes one of its choices, or else any text.
type Field struct {
	Name, Label, Help, Value string
	Choices                  []string
	Required                 bool
}

// Answer is a question's form.
type Answer struct {
	Client *cluster.Client
	Name   string
	Form   url.Values
	// id is the question's, and given is when the button was pressed.
	id    string
	given time.Time
}

// Result says what has been done.
type Result struct {
	Text string
	// Request names one that can be followed from here on.
	Request string
}
