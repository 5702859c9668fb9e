package relay

import (
	"strings"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/time/rate"

	"github.com/runengine/runengine/internal/model/text"
)

// callLog has a line for each call of a user. Strangers share one line a second, so they cannot push the rest out of the log.
type callLog struct {
	log       logr.Logger
	now       func() time.Time
	strangers *rate.Limiter
}

func newCallLog(log logr.Logger, now func() time.Time) callLog {
	return callLog{log, now, rate.NewLimiter(1, 10)}
}

func (l callLog) note(c *call, r reply) {
	lines := strings.Join(r.lines, " ")
	if c.token != "" {
		// A sender or a webhook may have put it into a text that the answer quotes.
		lines = strings.ReplaceAll(lines, c.token, "[token]")
	}
	log := l.log.WithValues("address", c.address, "namespace", c.engine.Namespace, "engine", c.engine.Name, "status", r.status, "answer", lines)
	if c.user == "" {
		l.noteStranger(log, "Refused a call")
		return
	}
	log.Info("Answered a call", "user", text.Line(c.user, maxLineBytes))
}

// Write takes the HTTP server's own complaints, such as that a sender does not trust the certificate.
func (l callLog) Write(line []byte) (int, error) {
	// A probe connects, and says nothing.
	if complaint := text.Line(string(line), maxLineBytes); !strings.HasSuffix(complaint, ": EOF") {
		l.noteStranger(l.log.WithValues("cause", complaint), "A connection failed")
	}
	return len(line), nil
}

func (l callLog) noteStranger(log logr.Logger, message string) {
	granted := l.strangers.AllowN(l.now(), 1)
	if granted {
		log.Info(message)
	}
}
