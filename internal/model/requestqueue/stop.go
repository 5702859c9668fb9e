package requestqueue

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
)

// MaxStoppedUIDs is how many requests of one second are told apart. Beyond that, a stop covers the whole second.
const MaxStoppedUIDs = 8

// Stopped reports whether the request waited during a stop, which may have been lifted since.
func Stopped(stopped *v1alpha1.StoppedRequests, request *v1alpha1.RunRequest) bool {
	return stopped != nil && (request.CreationTimestamp.Before(&stopped.Before) || slices.Contains(stopped.UIDs, request.UID))
}

// WithStopped also covers the request, and all from earlier seconds. It goes by the API server's clock alone.
func WithStopped(stopped *v1alpha1.StoppedRequests, request *v1alpha1.RunRequest) *v1alpha1.StoppedRequests {
	if Stopped(stopped, request) {
		return stopped
	}
	more := &v1alpha1.StoppedRequests{Before: request.CreationTimestamp}
	if stopped != nil && stopped.Before.Equal(&more.Before) {
		more.UIDs = slices.Clone(stopped.UIDs)
	}
	if more.UIDs = append(more.UIDs, request.UID); len(more.UIDs) > MaxStoppedUIDs {
		return &v1alpha1.StoppedRequests{Before: metav1.NewTime(more.Before.Add(time.Second))}
	}
	return more
}
