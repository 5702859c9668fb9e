package snapshot

import (
	"errors"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// blip is how long requests may fail, other than by a refusal, before the status tells.
const blip = 2 * time.Second

// Failure is a request that keeps failing.
type Failure struct {
	// Err is the latest answer.
	Err   error
	Since time.Time
}

// WorthTelling is false for what the next try will most likely mend. A status write for each
// such failure would only add to the load of an API server that is in trouble.
func (f Failure) WorthTelling(now time.Time) bool {
	return f.Err != nil && (IsRefusal(f.Err) || now.Sub(f.Since) >= blip)
}

// IsRefusal reports whether the API server has said no, so that the request has not happened.
func IsRefusal(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) || apierrors.IsMethodNotSupported(err) || isRejection(err)
}

// policyWords are how admission words a refusal that judges the request itself. Any other
// 403 is about its surroundings, such as a quota, a ServiceAccount or a right.
var policyWords = []string{
	"violates PodSecurity",
	"denied the request", // a webhook
	"denied request",     // a ValidatingAdmissionPolicy
	"must specify",       // a quota that needs requests or limits
	" usage per ",        // a LimitRange
	" ratio per ",
}

// DeniedByPolicy reports whether the request would pass only if the cluster's rules changed.
func DeniedByPolicy(err error) bool {
	return IsRefusal(err) && slices.ContainsFunc(policyWords, func(words string) bool { return strings.Contains(err.Error(), words) })
}

// NeverValid reports whether no cluster would take the object.
func NeverValid(err error) bool {
	return isRejection(err) && !DeniedByPolicy(err)
}

func isRejection(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsRequestEntityTooLargeError(err)
}

type permanent struct{ error }

func (p permanent) Unwrap() error { return p.error }

// Permanent marks the answer to a request that would get it again. Only whoever
// made the request can tell: a 403 may pass for a create, but not for a list.
func Permanent(err error) error {
	return permanent{err}
}

// IsPermanent reports whether Permanent has marked the error.
func IsPermanent(err error) bool {
	return errors.As(err, new(permanent))
}
