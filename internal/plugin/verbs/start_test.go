package verbs

import (
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/testing/apitest"
)

func TestStartTakesAValueAsItIs(t *testing.T) {
	const value = "a=b,c \"d\" 'e'\n$(X) <!channel>\n"
	stdout, stderr, _ := offline(t, "", "start", "re/reindex", "-p", "TEXT="+value, "-p", "EMPTY=", "--reason", "INC-204", "--dry-run", "-o", "json")
	var request v1alpha1.RunRequest
	if err := json.Unmarshal([]byte(stdout), &request); err != nil {
		t.Fatalf("%v: %s", err, stderr)
	}
	if !maps.Equal(request.Spec.Parameters, map[string]v1alpha1.ParameterValue{"TEXT": value, "EMPTY": ""}) ||
		request.Kind != "RunRequest" || request.GenerateName != "reindex-" || request.Spec.Engine != "reindex" || request.Spec.Reason != "INC-204" {
		t.Errorf("the request is %s", stdout)
	}
}

func TestARequestGetsAValidNameFromAnyEngine(t *testing.T) {
	for _, engine := range []string{strings.Repeat("a", 253), strings.Repeat("a", cluster.MaxNameStem-1) + ".b"} {
		stem, _, _ := offline(t, "", "start", engine, "--dry-run", "-o", "jsonpath={.metadata.generateName}")
		if problems := validation.NameIsDNSSubdomain(stem+"x7k2p", false); len(problems) > 0 || stem == "" {
			t.Errorf("%q is no start of a name: %v", stem, problems)
		}
	}
}

func TestParametersAreCompleted(t *testing.T) {
	declared := []v1alpha1.Parameter{
		{Name: "TENANT", Description: "The\ntenant"},
		{Name: "DRY", Type: v1alpha1.ParameterBoolean},
		{Name: "DEPTH", Enum: []v1alpha1.ParameterValue{"full", "fast", "a=b", "two\nlines"}},
	}
	for typed, want := range map[string][]string{
		"":         {"TENANT=\tThe tenant", "DRY=\t"},
		"D":        {"DRY=\t"},
		"DRY=":     {"DRY=true", "DRY=false"},
		"DEPTH=":   {"DEPTH=full", "DEPTH=fast", "DEPTH=a=b"},
		"DEPTH=fu": {"DEPTH=full"},
		"TENANT=":  nil,
	} {
		if got, _ := parameterCandidates(declared, []string{"DEPTH=full"}, typed); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

// requestServer is an API server that holds one request, for a caller who may not read engines or watch.
type requestServer struct {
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
			return apitest.Refusal(apierrors.NewBadRequest(err.Error()))
		}
		s.request.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.KindRunRequest))
		s.request.Generation, s.request.ResourceVersion = 1, "1"
		if s.answerLost {
			return apitest.Refusal(apierrors.NewInternalError(errors.New("etcd is slow")))
		}
	case !strings.Contains(r.URL.Path, "/runrequests/"):
		return apitest.Refusal(apierrors.NewForbidden(schema.GroupResource{}, name, os.ErrPermission))
	case r.Method == http.MethodDelete:
		if s.meanwhile != nil {
			s.request.Status, s.request.ResourceVersion, s.meanwhile = *s.meanwhile, "2", nil
		}
		var options metav1.DeleteOptions
		if err := json.NewDecoder(r.Body).Decode(&options); err != nil || *options.Preconditions.ResourceVersion != s.request.ResourceVersion {
			return apitest.Refusal(apierrors.NewConflict(schema.GroupResource{}, name, err))
		}
		s.request = nil
		return &metav1.Status{Code: http.StatusOK}
	}
	return s.request
}

func TestStartThatGivesUpWithdrawsItsRequest(t *testing.T) {
	for _, s := range []*requestServer{{}, {answerLost: true}} {
		if _, said, code := against(t, s.answer, "start", "reindex"); code != int(exitFailed) || s.request != nil || !strings.Contains(said, "was withdrawn") {
			t.Errorf("it exits %d with %q, and leaves %v", code, said, s.request)
		}
	}
}

func TestStartLeavesARequestThatIsTakenAsItGivesUp(t *testing.T) {
	s := &requestServer{meanwhile: &v1alpha1.RunRequestStatus{Run: 1, Phase: v1alpha1.RequestCompleted, Reason: v1alpha1.ReasonRunnerSucceeded}}
	if _, said, code := against(t, s.answer, "start", "reindex"); code != 0 || s.request == nil {
		t.Errorf("it exits %d with %q, and leaves %v", code, said, s.request)
	}
}
