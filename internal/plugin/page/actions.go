package page

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"path"
	"regexp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/page/action"
)

const (
	askTimeout = 30 * time.Second
	// reportDelay is how long an answer's call waits for its end. Then the browser hears how far it has come, and asks again.
	reportDelay = time.Second
)

// step is one of an action's two.
type step func(w http.ResponseWriter, r *http.Request, subject action.Subject)

func (s *Server) serveStep(take step) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		subject := action.Subject{Action: r.PathValue("action")}
		_, known := action.All[subject.Action]
		key, err := keyIn(r.URL.Query())
		if subject.Action == "freeze" {
			key, err = scopeIn(r.URL.Query())
		}
		subject.NamespacedName = key
		switch {
		case !known || err != nil:
			http.NotFound(w, r)
		case s.ReadOnly:
			http.Error(w, readOnlyRefusal, http.StatusForbidden)
		default:
			take(w, r, subject)
		}
	}
}

// question is a dialog.
type question struct {
	action.Question
	Address string
}

func (question) templateName() string { return "question" }

func (s *Server) ask(w http.ResponseWriter, r *http.Request, subject action.Subject) {
	ctx, cancel := context.WithTimeout(r.Context(), askTimeout)
	defer cancel()
	asked, err := s.deeds.Ask(ctx, s.client.In(subject.Namespace), subject, r.URL.Query())
	if err != nil {
		http.Error(w, s.Connection.InCommands(describe.Sentence(err)), http.StatusConflict)
		return
	}
	serveView(w, question{asked, addressOf("do/"+subject.Action, subject.NamespacedName)})
}

// reportView is for the page's script, and for a banner.
type reportView struct {
	State action.State `json:"state"`
	Text  string       `json:"text"`
	// Address is that of a request, if the answer is about one.
	Address string `json:"address,omitempty"`
}

func (s *Server) viewOfReport(namespace string, report action.Report) reportView {
	view := reportView{State: report.State, Text: text.Printable(s.Connection.InCommands(report.Text))}
	if report.Request != "" {
		view.Address = addressOf("request", types.NamespacedName{Namespace: namespace, Name: report.Request})
	}
	return view
}

var questionID = regexp.MustCompile(`^[a-z0-9]{8}$`)

// do can be called any number of times with the same form.
func (s *Server) do(serving context.Context) step {
	return func(w http.ResponseWriter, r *http.Request, subject action.Subject) {
		if err := r.ParseForm(); err != nil || !questionID.MatchString(r.PostForm.Get("id")) {
			http.Error(w, describe.Sentence(cmp.Or(err, errors.New("the form answers no question"))), http.StatusBadRequest)
			return
		}
		select {
		case <-s.deeds.Press(serving, subject, action.Answer{Client: s.client.In(subject.Namespace), Name: subject.Name, Form: r.PostForm}):
		case <-time.After(reportDelay):
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(s.viewOfReport(subject.Namespace, s.deeds.Report(r.PostForm))) // A browser that has left asks again.
	}
}

// doubtBanner tells of a write whose answer was lost, also after a reload.
type doubtBanner struct {
	reportView
	ID, Subject string
}

func (s *Server) doubtBanners() (banners []doubtBanner) {
	for _, doubt := range s.deeds.Doubts() {
		subject := strings.TrimSpace(strings.ReplaceAll(doubt.Action, "-", " ") + " " + path.Join(doubt.Namespace, doubt.Name))
		banners = append(banners, doubtBanner{s.viewOfReport(doubt.Namespace, doubt.Report), doubt.ID, subject})
	}
	return banners
}
