package page

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
)

const actionTimeout = 30 * time.Second

var actions = map[string]action{
	"stop":        stateAction(v1alpha1.EngineStateStop, askToStop),
	"kill":        stateAction(v1alpha1.EngineStateKill, askToKill),
	"restart":     stateAction(v1alpha1.EngineStateRestart, askToRestart),
	"resume":      stateAction(v1alpha1.EngineStateActive, askToResume),
	"acknowledge": acknowledgeAction("Acknowledge", false),
	"done":        acknowledgeAction("Mark as done", true),
	"start":       engineAction(askToStart, start),
	"approve":     {askToApprove, approve},
	"reject":      {askToReject, reject},
	"unlock":      {askToUnlock, unlock},
}

// step is one of an action's two, for the object that the address names.
type step func(w http.ResponseWriter, r *http.Request, chosen action, key types.NamespacedName) error

// serveStep answers a failure as plain text.
func (s *Server) serveStep(take step) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), actionTimeout)
		defer cancel()
		chosen, known := actions[r.PathValue("action")]
		switch key, err := keyIn(r.URL.Query()); {
		case !known || err != nil:
			http.NotFound(w, r)
		case s.ReadOnly:
			http.Error(w, readOnlyRefusal, http.StatusForbidden)
		default:
			if err := take(w, r.WithContext(ctx), chosen, key); err != nil {
				http.Error(w, s.Connection.InCommands(sentence(err)), http.StatusConflict)
			}
		}
	}
}

func (s *Server) ask(w http.ResponseWriter, r *http.Request, chosen action, key types.NamespacedName) error {
	q, err := chosen.ask(r.Context(), s.client.In(key.Namespace), key.Name, r.URL.Query())
	if err == nil {
		q.Address = addressOf("do/"+r.PathValue("action"), key)
		serveView(w, q)
	}
	return err
}

func (s *Server) do(w http.ResponseWriter, r *http.Request, chosen action, key types.NamespacedName) error {
	if err := r.ParseForm(); err != nil {
		http.Error(w, sentence(err), http.StatusBadRequest)
		return nil
	}
	var said remarks
	done, err := chosen.do(r.Context(), s.client.In(key.Namespace).Telling(&said), key.Name, r.PostForm)
	if err == nil {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = w.Write([]byte(strings.TrimSpace(done + " " + strings.Join(said, " ")))) // A browser that has left needs no answer.
	}
	return err
}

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
