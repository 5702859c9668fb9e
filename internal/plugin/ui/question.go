package ui

import (
	"context"
	"net/url"

	"github.com/runengine/runengine/internal/plugin/cluster"
)

// action is two steps, each for the object of that name in the client's namespace.
type action struct {
	// ask only reads.
	ask func(ctx context.Context, client *cluster.Client, name string, query url.Values) (question, error)
	// do gets the question's form, and says what it has done, unless the client's listener has been told.
	do func(ctx context.Context, client *cluster.Client, name string, form url.Values) (string, error)
}

// question says what an action will do.
type question struct {
	Title    string
	Effects  []string
	Warning  string
	Proposal *proposalView
	Fields   []field
	// Consent, unless it is empty, labels a box that must be ticked, and is sent as "force".
	Consent string
	// Verb labels the button that does it.
	Verb string
	Tone tone
	// Shown identifies what the question is about, so that the answer cannot land on anything else.
	Shown   url.Values
	Address string
}

func (question) templateName() string { return "question" }

// proposalView is what the verb approve shows.
type proposalView struct {
	Facts []fact
	Spec  string
}

type field struct {
	Name, Label, Help, Value string
	Choices                  []string
	Required, Multiline      bool
}
