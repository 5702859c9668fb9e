package cluster

import (
	"io"
	"net/http"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/plugintest"
	"github.com/runengine/runengine/internal/testing/apitest"
	"github.com/runengine/runengine/internal/testing/expect"
)

type warningCounter struct{ warnings int }

func (*warningCounter) Note(string)   {}
func (w *warningCounter) Warn(string) { w.warnings++ }

func TestARunGoesWithoutItsCallersNameOnlyWhereTheClusterNeverTellsIt(t *testing.T) {
	for name, tc := range map[string]struct {
		answer   runtime.Object
		caller   string
		warnings int
		fails    bool
	}{
		"told":       {answer: plugintest.Caller("ada"), caller: "ada"},
		"forbidden":  {answer: apitest.Refusal(apierrors.NewForbidden(schema.GroupResource{}, "", io.EOF)), warnings: 1},
		"not served": {answer: apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, "")), warnings: 1},
		"an outage":  {answer: apitest.Refusal(apierrors.NewServiceUnavailable("try later")), fails: true},
	} {
		t.Run(name, func(t *testing.T) {
			listener, written := &warningCounter{}, metav1.ObjectMeta{}
			c, err := New(&rest.Config{Host: apitest.Serve(t, func(*http.Request) runtime.Object { return tc.answer })}, "shop", listener)
			expect.NoError(t, err)
			err = c.NameCaller(t.Context(), &written, nil)
			expect.Equal(t, "it fails", err != nil, tc.fails)
			expect.Equal(t, "the caller", written.Annotations[v1alpha1.AnnotationCreatedBy], tc.caller)
			expect.Equal(t, "warnings", listener.warnings, tc.warnings)
		})
	}
}
