package relay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/internal/model/text"
)

const (
	maxLines     = 20
	maxLineBytes = 1024
	// retryAfter is in seconds.
	retryAfter = "5"
)

// An answer is to one event, or to a whole call.
//
// Senders go by the status alone, and do not agree on it. Alertmanager repeats only 5xx, Knative also 404, 409 and 429,
// and the Go SDK of CloudEvents even 413. So whatever may pass is 503, and nothing else has one of those.
type answer struct {
	status int
	text   string
}

func (a answer) Error() string { return a.text }

func accepted(format string, args ...any) answer {
	return answer{http.StatusAccepted, fmt.Sprintf(format, args...)}
}

func malformed(format string, args ...any) answer {
	return answer{http.StatusBadRequest, fmt.Sprintf(format, args...)}
}

func refused(format string, args ...any) answer {
	return answer{http.StatusUnprocessableEntity, fmt.Sprintf(format, args...)}
}

func tryAgain(format string, args ...any) answer {
	return answer{http.StatusServiceUnavailable, fmt.Sprintf(format, args...) + " Send it again later."}
}

// answerTo takes an answer, or the error of a call to the API server.
func answerTo(err error) answer {
	if given, ok := errors.AsType[answer](err); ok {
		return given
	}
	switch {
	case apierrors.IsUnauthorized(err):
		return errBadToken
	case apierrors.IsForbidden(err) && isAboutQuota(err):
		return tryAgain("The namespace's quota has no room: %v.", err)
	case apierrors.IsForbidden(err):
		return answer{http.StatusForbidden, fmt.Sprintf("The caller needs to get the engine, and to get, list and create its requests, as runengine-starter may. Failed %v.", err)}
	case apierrors.IsInvalid(err), apierrors.IsBadRequest(err), apierrors.IsNotFound(err), apierrors.IsRequestEntityTooLargeError(err):
		return refused("Failed %v.", err)
	}
	return tryAgain("Failed %v.", err)
}

// isAboutQuota goes by the words, since the API server gives a quota's refusal no reason of its own.
func isAboutQuota(err error) bool {
	return strings.Contains(err.Error(), "exceeded quota") || strings.Contains(err.Error(), "status unknown for quota")
}

// A reply is what the sender gets for all the answers of a call.
type reply struct {
	status int
	lines  []string
}

// replyOf has the status of the gravest answer, and that one's line first. 503 counts most, since a repeat harms no other event.
func replyOf(answers []answer) reply {
	sorted := slices.SortedStableFunc(slices.Values(answers), func(a, b answer) int { return cmp.Compare(b.status, a.status) })
	r := reply{status: sorted[0].status}
	for _, a := range sorted[:min(len(sorted), maxLines)] {
		r.lines = append(r.lines, text.Line(a.text, maxLineBytes))
	}
	if len(sorted) > maxLines {
		r.lines = append(r.lines, "…"+text.AndMore(len(sorted)-maxLines)+".")
	}
	return r
}

func (r reply) send(w http.ResponseWriter) {
	header := w.Header()
	header.Set("Content-Type", "text/plain; charset=utf-8")
	header.Set("X-Content-Type-Options", "nosniff")
	switch r.status {
	case http.StatusUnauthorized:
		header.Set("WWW-Authenticate", "Bearer")
	case http.StatusMethodNotAllowed:
		header.Set("Allow", http.MethodPost)
	case http.StatusServiceUnavailable:
		header.Set("Retry-After", retryAfter)
	}
	w.WriteHeader(r.status)
	_, _ = io.WriteString(w, strings.Join(r.lines, "\n")+"\n") // A sender that has gone will repeat the call.
}
