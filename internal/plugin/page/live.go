package page

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/page/runlog"
)

const (
	// changeDelay bounds how often a busy cluster has a page written again.
	changeDelay = 250 * time.Millisecond
	// lookDelay is how soon a change after a quiet moment shows.
	lookDelay = 25 * time.Millisecond
	// patience is how long a page waits for the cluster. Later answers are in its next view.
	patience = 200 * time.Millisecond
)

// presenter gives the present view of a page each time that it is called. It belongs to one browser tab.
type presenter func(ctx context.Context, around frame) view

// frame is what every page has around its content.
type frame struct {
	Options
	User, Outage string
	Freezes      freezeBanners
	Doubts       []doubtBanner
	// InHistory marks that link of the header.
	InHistory bool
	// Instead, unless it is nil, takes the place of the content.
	Instead *placeholder
}

type shell struct{ frame }

func (shell) templateName() string { return "shell" }

// livePage answers a browser with an empty page, whose script asks the same address for its content as events.
func (s *Server) livePage(open func(*Server, url.Values) presenter) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Accept") != "text/event-stream" {
			serveView(w, shell{frame{Options: s.Options, Instead: &placeholder{Title: "Loading", Loading: true}}})
			return
		}
		if err := beginEvents(w); err == nil {
			s.sendChanges(r.Context(), w, open(s, r.URL.Query()))
		}
	}
}

func (s *Server) sendChanges(ctx context.Context, w http.ResponseWriter, present presenter) {
	var (
		sent     string
		seen     uint64
		rendered time.Time
	)
	for ; ctx.Err() == nil; follow.Pause(ctx, lookDelay) {
		changes := s.changes.Load()
		if since := time.Since(rendered); since < changeDelay || changes == seen && since < clockDelay {
			continue
		}
		seen, rendered = changes, time.Now()
		limited, cancel := context.WithTimeout(ctx, patience)
		html, err := render(present(limited, s.frame(limited)))
		cancel()
		if err != nil {
			_ = sendEvent(w, "failure", describe.Sentence(err)) // The stream ends either way.
			return
		}
		if html != sent && sendEvent(w, "page", html) != nil {
			return
		}
		sent = html
	}
}

func (s *Server) frame(ctx context.Context) frame {
	around := frame{Options: s.Options, Freezes: s.freezeBanners(ctx, time.Now()), Doubts: s.doubtBanners()}
	if err := s.outage(); err != nil {
		around.Outage = describe.Sentence(err)
	} else {
		around.User = s.userName(ctx)
	}
	return around
}

// beginEvents answers with server-sent events. A browser connects again when they end.
func beginEvents(w http.ResponseWriter) error {
	w.Header().Set("Content-Type", "text/event-stream")
	return writeNow(w, "retry: 1000\n\n")
}

func writeNow(w http.ResponseWriter, event string) error {
	if _, err := fmt.Fprint(w, event); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
}

// sendEvent sends JSON, so that no line break in the data can end the event.
func sendEvent[Data string | logEnd | []runlog.Line](w http.ResponseWriter, name string, data Data) error {
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	return writeNow(w, fmt.Sprintf("event: %s\ndata: %s\n\n", name, encoded))
}
