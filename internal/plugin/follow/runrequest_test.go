package follow

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// compactedServer has forgotten every version, so a watch works only without one, and then stays silent.
type compactedServer struct {
	// reads are the answers to each get, of which the last stands. nil is no request.
	reads []*v1alpha1.RunRequest
}

func (s *compactedServer) Get(_ context.Context, name string, _ metav1.GetOptions) (*v1alpha1.RunRequest, error) {
	read := s.reads[0]
	if len(s.reads) > 1 {
		s.reads = s.reads[1:]
	}
	if read == nil {
		return nil, apierrors.NewNotFound(schema.GroupResource{}, name)
	}
	return read, nil
}

func (*compactedServer) Watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	if options.ResourceVersion != "" {
		return nil, apierrors.NewResourceExpired("too old")
	}
	stream := watch.NewFake()
	context.AfterFunc(ctx, stream.Stop)
	return stream, nil
}

// requestNews keeps the news, and ignores the progress.
type requestNews struct {
	Listener
	lines []string
}

func (n *requestNews) News(_ v1alpha1.Phase, message string)                   { n.lines = append(n.lines, message) }
func (*requestNews) Progress(v1alpha1.Phase, time.Duration, describe.Progress) {}

func requestIn(uid types.UID, phase v1alpha1.RequestPhase, observed int64) *v1alpha1.RunRequest {
	return &v1alpha1.RunRequest{
		ObjectMeta: metav1.ObjectMeta{Name: "asked", UID: uid, ResourceVersion: "1", Generation: 1},
		Status:     v1alpha1.RunRequestStatus{ObservedGeneration: observed, Phase: phase, Reason: v1alpha1.ReasonQueued},
	}
}

func TestARequestIsFollowedThroughAnOutageWithoutTheRightToList(t *testing.T) {
	type reads = []*v1alpha1.RunRequest
	waiting, unanswered := requestIn("own", v1alpha1.RequestWaiting, 1), requestIn("own", v1alpha1.RequestWaiting, -1)
	for name, tc := range map[string]struct {
		reads      reads
		want, news string
	}{
		"it has ended":                     {reads{waiting, requestIn("own", v1alpha1.RequestFailed, 1)}, "Failed false <nil>", "Queued: "},
		"it is gone":                       {reads{waiting, nil}, "Waiting true <nil>", "Queued: "},
		"it goes between a get and watch":  {reads{waiting, waiting, nil}, "Waiting true <nil>", "Queued: "},
		"another has its name":             {reads{waiting, requestIn("other", v1alpha1.RequestCompleted, 1)}, "Waiting true <nil>", "Queued: "},
		"it waits past the manager's time": {reads{waiting, waiting}, "deadline exceeded", "Queued: "},
		"no manager answers":               {reads{unanswered, unanswered}, "no manager has answered", "No manager has answered the request yet."},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), 2*DefaultManagerTimeout)
				defer cancel()
				news := &requestNews{}
				f := &RequestFollower{Requests: &compactedServer{tc.reads[1:]}, Listener: news, Request: tc.reads[0], ManagerTimeout: DefaultManagerTimeout}
				err := f.Until(ctx, func(*v1alpha1.RunRequest) bool { return false })
				if got := fmt.Sprintf("%s %t %v", f.Request.Status.Phase, f.DeletedUnseen, err); !strings.Contains(got, tc.want) || strings.Join(news.lines, "|") != tc.news {
					t.Errorf("it ends with %q after %q, want %q after %q", got, news.lines, tc.want, tc.news)
				}
			})
		})
	}
}
