// Package apitest is the frame of the small API servers that the plugin is tested against.
package apitest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Serve answers each call on loopback, one at a time, until the test ends. It returns the server's address.
func Serve(t *testing.T, answer func(*http.Request) runtime.Object) string {
	var turn sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		turn.Lock()
		defer turn.Unlock()
		Write(w, answer(r))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// Write sends an object, with the code that it has if it is a Status.
func Write(w http.ResponseWriter, answer runtime.Object) {
	w.Header().Set("Content-Type", "application/json")
	if status, isStatus := answer.(*metav1.Status); isStatus {
		w.WriteHeader(int(status.Code))
	}
	_ = json.NewEncoder(w).Encode(answer) // The client tells of an answer that it cannot read.
}

// Refusal is how an API server sends an error.
func Refusal(err *apierrors.StatusError) runtime.Object {
	err.ErrStatus.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}
	return &err.ErrStatus
}
