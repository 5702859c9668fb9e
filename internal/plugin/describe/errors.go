package describe

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

// ErrIdle is why an engine that waits for a tick or a request has no outcome.
var ErrIdle = errors.New("has had no run, and none is due")

// Error adds the cause, and what to do, to the errors that do not speak for themselves.
func Error(err error) string {
	transport, unreachable := errors.AsType[*url.Error](err)
	switch {
	case UnknownResource(err):
		return "RunEngine is not installed in this cluster: it has no CRD runengines.runengine.dev. Check --context, or install RunEngine"
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), " cannot "):
		return fmt.Sprintf("a permission is missing: %v. Ask for a role that grants it", err)
	case apierrors.IsUnauthorized(err):
		return fmt.Sprintf("the cluster does not accept your credentials: %v. Log in again", err)
	case unreachable:
		return fmt.Sprintf("the cluster cannot be reached: %v. Check your kubeconfig and --context", transport.Err)
	}
	return err.Error()
}

// Sentence is for a reader who does not know Kubernetes' API. It has a capital and a full stop.
func Sentence(err error) string {
	words := Error(err)
	if refusal, answered := errors.AsType[*apierrors.StatusError](err); answered && refusal.ErrStatus.Details != nil {
		words = cmp.Or(plainRefusal(&refusal.ErrStatus), words)
	}
	first, size := utf8.DecodeRuneInString(words)
	return text.Paragraph(string(unicode.ToUpper(first)) + words[size:])
}

var (
	missingRight = regexp.MustCompile(`cannot (\w+) resource "([^"]+)" in API group "[^"]*" (?:in the namespace "([^"]+)"|at the cluster scope)`)
	policyDenial = regexp.MustCompile(`^ValidatingAdmissionPolicy .* denied request: `)
)

// plainRefusal is empty unless the refusal is for a right, or has causes.
func plainRefusal(status *metav1.Status) string {
	if right := missingRight.FindStringSubmatch(status.Message); right != nil {
		return fmt.Sprintf("you lack the right to %s %s in %s", right[1], right[2], cmp.Or(text.OnlyIf(right[3] != "", "namespace "+right[3]), "all namespaces"))
	}
	var causes []string
	for _, cause := range status.Details.Causes {
		if field := strings.TrimPrefix(cause.Field, "spec."); field != "<nil>" {
			causes = append(causes, text.OnlyIf(field != "", field+": ")+policyDenial.ReplaceAllString(cause.Message, ""))
		}
	}
	return text.OnlyIf(len(causes) > 0, "the cluster refuses that: "+strings.Join(causes, "; "))
}

// Because names something that the plugin has to do without, and the cause.
func Because(problem string, cause error) string {
	return problem + ": " + Error(cause) + "."
}

// UnknownResource tells a missing kind from a missing object, which the server names.
func UnknownResource(err error) bool {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || !apierrors.IsNotFound(err) {
		return false
	}
	details := status.ErrStatus.Details
	return apierrors.IsUnexpectedServerError(err) || details == nil || details.Name == ""
}

// BeingDeleted refuses what would start a run.
func BeingDeleted(engine *v1alpha1.RunEngine) error {
	return fmt.Errorf("engine %s is being deleted; '%s' says what that waits for", engine.Name, CommandFor("status", engine))
}

// WasRejected has the request's reason and message.
func WasRejected(request *v1alpha1.RunRequest) error {
	return fmt.Errorf("request %s was rejected (%s): %s", request.Name, request.Status.Reason, request.Status.Message)
}
