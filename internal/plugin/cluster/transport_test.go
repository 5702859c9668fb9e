package cluster

import (
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/apitest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestOnlyAWriteThatHasLeftMayHaveBeenStoredAndNoneIsSentAgain(t *testing.T) {
	var sent atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		sent.Add(1)
		w.Header().Set("Retry-After", "0")
		apitest.Write(w, apitest.Refusal(apierrors.NewServerTimeout(schema.GroupResource{}, "delete", 0)))
	}))
	c, err := New(&rest.Config{Host: server.URL}, "shop", nil)
	expect.NoError(t, err)
	lifted := &v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "inc"}}
	expect.Equal(t, "the doubt after a timeout", MayHaveBeenStored(c.Lift(t.Context(), lifted)), true)
	expect.Equal(t, "the writes", sent.Load(), 1)

	server.Close()
	c, err = New(&rest.Config{Host: server.URL, Dial: new(net.Dialer).DialContext}, "shop", nil)
	expect.NoError(t, err)
	err = c.Lift(t.Context(), lifted)
	expect.Equal(t, "whether an outage may pass, and the doubt after it", []bool{MayPass(err), MayHaveBeenStored(err)}, []bool{true, false})
}
