package ui

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
)

const actionTimeout = 30 * time.Second

var actions = map[string]action{
	"stop":        stateAction(v1alpha1.EngineStateStop, askToStop),
	"kill":        stateAction(v1alpha1.EngineStateKill, askToKill),
	"restart":     stateAction(v1alpha1.EngineStateRestart, askToRestart),
	"resume":      stateAction(v1alpha1.EngineStateActive, askToResume),
	"acknowledge": acknowledgeAction("Acknowledge", false),
	"done":        acknowledgeAction("Mark as done", true),
	"start":       {askToStart, start},
	"approve":     {askToApprove, approve},
	"reject":      {askToReject, reject},
	"unlock":      {askToUnlock, unlock},
}

// ask and do answer a failure as plain text.
func (s *site) ask(w http.ResponseWriter, r *http.Request) {
	chosen, known := actions[r.PathValue("action")]
	key, err := keyIn(r.URL.Query())
	if !known || err != nil {
		http.NotFound(w, r)
		return
	}
	if s.ReadOnly {
		http.Error(w, readOnlyRefusal, http.StatusForbidden)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), actionTimeout)
	defer cancel()
	q, err := chosen.ask(ctx, s.client.In(key.Namespace), key.Name, r.URL.Query())
	if err != nil {
		http.Error(w, s.Connection.InCommands(sentence(err)), http.StatusConflict)
		return
	}
	q.Address = addressOf("do/"+r.PathValue("action"), key)
	serveView(w, http.StatusOK, q)
}

func (s *site) do(w http.ResponseWriter, r *http.Request) {
	chosen, known := actions[r.PathValue("action")]
	key, err := keyIn(r.URL.Query())
	if !known || err != nil {
		http.NotFound(w, r)
		return
	}
	if err := r.ParseForm(); err != nil {
		http.Error(w, sentence(err), http.StatusBadRequest)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), actionTimeout)
	defer cancel()
	var said remarks
	done, err := chosen.do(ctx, s.client.In(key.Namespace).Telling(&said), key.Name, r.PostForm)
	if err != nil {
		http.Error(w, s.Connection.InCommands(sentence(err)), http.StatusConflict)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = w.Write([]byte(strings.TrimSpace(done + " " + strings.Join(said.all(), " ")))) // A browser that has left needs no answer.
}
