// Package event reads what senders post to the relay: which events a call has, and the values that each gives. It is pure.
package event

import (
	"fmt"
	"net/http"
	"time"
)

// MaxEvents is how many alerts or CloudEvents one call may have.
const MaxEvents = 1000

// maxQuoted is how much of a sender's text a description repeats. Three such fit in a request's reason.
const maxQuoted = 72

// An Event asks for one run.
type Event struct {
	// Identity is the same in each delivery of a CloudEvent, and in each firing of an alert.
	Identity []string
	// FiringSince tells the firings of an alert apart. It is zero for a CloudEvent.
	FiringSince time.Time
	// Time is when it happened, or zero if the sender does not say.
	Time time.Time
	// Description names it for a person, in one printable line.
	Description string
	// Values are for the parameters of the mapping.
	Values map[string]string
	// Problem says why it can have no run. The other events of its call still can.
	Problem error
}

// A Format is one sender's.
type Format struct {
	// Name ends the relay's path.
	Name string
	// Read returns an error only if nothing in the call can be used.
	Read func(header http.Header, body []byte, mapping Mapping) ([]Event, error)

	// fields are what a mapping may name. One that ends in a dot takes a name after it.
	fields []string
}

// Formats are all that the relay reads.
var Formats = []Format{Alertmanager, CloudEvents}

func checkCount(count int) error {
	if count > MaxEvents {
		return fmt.Errorf("the call has %d events, and the limit is %d: send them in smaller groups", count, MaxEvents)
	}
	return nil
}
