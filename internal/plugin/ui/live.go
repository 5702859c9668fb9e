package ui

import (
	"context"
	"net/http"
	"net/url"
	"time"
)

const (
	// changeDelay bounds how often a busy cluster has a page written again.
	changeDelay = 250 * time.Millisecond
	// patience is how long a page waits for the cluster. Later answers are in its next view.
	patience = 200 * time.Millisecond
)

// page gives its present view each time that it is called. It belongs to one browser tab.
type page func(ctx context.Context, around frame) view

// frame is what every page has around its content.
type frame struct {
	Options
	User, Outage string
	// Instead, unless it is nil, takes the place of the content.
	Instead *placeholder
}

type shell struct{ frame }

func (shell) templateName() string { return "shell" }

// livePage answers a browser with an empty page, whose script asks the same address for its content as events.
func (s *site) livePage(open func(*site, url.Values) page) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Accept") != "text/event-stream" {
			serveView(w, http.StatusOK, shell{frame{Options: s.Options, Instead: &placeholder{Title: "Loading", Loading: true}}})
			return
		}
		if events, err := beginEvents(w); err == nil {
			s.sendChanges(r.Context(), events, open(s, r.URL.Query()))
		}
	}
}

func (s *site) sendChanges(ctx context.Context, events eventStream, present page) {
	var (
		sent     string
		seen     uint64
		rendered time.Time
	)
	for ; ctx.Err() == nil; pause(ctx, changeDelay) {
		changes := s.changes.Load()
		if changes == seen && time.Since(rendered) < clockDelay {
			continue
		}
		seen, rendered = changes, time.Now()
		limited, cancel := context.WithTimeout(ctx, patience)
		html, err := render(present(limited, s.frame(limited)))
		cancel()
		if err != nil {
			_ = sendEvent(events, "failure", sentence(err)) // The stream ends either way.
			return
		}
		if html != sent && sendEvent(events, "page", html) != nil {
			return
		}
		sent = html
	}
}

func (s *site) frame(ctx context.Context) frame {
	if err := s.outage(); err != nil {
		return frame{Options: s.Options, Outage: sentence(err)}
	}
	return frame{Options: s.Options, User: s.caller.name(ctx)}
}
