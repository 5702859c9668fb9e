package cli

import (
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"path"
	"strings"
	"sync"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
)

// requestServer is an API server that holds one request, for a caller who may not read engines or watch.
type requestServer struct {
	mutex   sync.Mutex
	request *v1alpha1.RunRequest
	// answerLost fails the create after it has stored the request.
	answerLost bool
	// meanwhile is stored just before the first delete lands.
	meanwhile *v1alpha1.RunRequestStatus
}

func (s *requestServer) answer(r *http.Request) runtime.Object {
	switch name := path.Base(r.URL.Path); {
	case name == "selfsubjectreviews":
		return &authenticationv1.SelfSubjectReview{}
	case r.Method == http.MethodPost:
		s.request = &v1alpha1.RunRequest{}
		if err := json.NewDecoder(r.Body).Decode(s.request); err != nil {
			return refusal(apierrors.NewBadRequest(err.Error()))
		}
		s.request.SetGroupVersionKind(cluster.RequestKind)
		s.request.Generation, s.request.ResourceVersion = 1, "1"
		if s.answerLost {
			return refusal(apierrors.NewInternalError(errors.New("etcd is slow")))
		}
	case !strings.Contains(r.URL.Path, "/runrequests/"):
		return refusal(apierrors.NewForbidden(schema.GroupResource{}, name, os.ErrPermission))
	case r.Method == http.MethodDelete:
		if s.meanwhile != nil {
			s.request.Status, s.request.ResourceVersion, s.meanwhile = *s.meanwhile, "2", nil
		}
		var options metav1.DeleteOptions
		if err := json.NewDecoder(r.Body).Decode(&options); err != nil || *options.Preconditions.ResourceVersion != s.request.ResourceVersion {
			return refusal(apierrors.NewConflict(schema.GroupResource{}, name, err))
		}
		s.request = nil
		return &metav1.Status{Code: http.StatusOK}
	}
	return s.request
}

func (s *requestServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	w.Header().Set("Content-Type", "application/json")
	answer := s.answer(r)
	if status, ok := answer.(*metav1.Status); ok {
		w.WriteHeader(int(status.Code))
	}
	_ = json.NewEncoder(w).Encode(answer)
}

func (s *requestServer) start(t *testing.T) (code int, stderr string) {
	t.Helper()
	code, _, stderr = pluginAgainst(t, s, "start", "reindex")
	return code, stderr
}

func TestStartThatGivesUpWithdrawsItsRequest(t *testing.T) {
	for _, s := range []*requestServer{{}, {answerLost: true}} {
		if code, said := s.start(t); code != int(exitFailed) || s.request != nil || !strings.Contains(said, "was withdrawn") {
			t.Errorf("it exits %d with %q, and leaves %v", code, said, s.request)
		}
	}
}

func TestStartLeavesARequestThatIsTakenAsItGivesUp(t *testing.T) {
	s := &requestServer{meanwhile: &v1alpha1.RunRequestStatus{Run: 1, Phase: v1alpha1.RequestCompleted, Reason: v1alpha1.ReasonRunnerSucceeded}}
	if code, said := s.start(t); code != 0 || s.request == nil {
		t.Errorf("it exits %d with %q, and leaves %v", code, said, s.request)
	}
}
