package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
)

// serveEngines gives each namespace's engines on a second page.
func serveEngines(answer http.ResponseWriter, call *http.Request) {
	page := metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "meta.k8s.io/v1", Kind: "PartialObjectMetadataList"}}
	add := func(namespace, name, finalizer string) {
		if strings.Contains(call.URL.Path, "/namespaces/"+namespace+"/") || !strings.Contains(call.URL.Path, "/namespaces/") {
			page.Items = append(page.Items, metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Finalizers: []string{finalizer}}})
		}
	}
	switch {
	case strings.Contains(call.URL.Path, "/forbidden/"):
		answer.WriteHeader(http.StatusForbidden)
		return
	case strings.Contains(call.URL.Path, "/no-crd/"):
		answer.WriteHeader(http.StatusNotFound)
		return
	case call.URL.Query().Get("continue") == "":
		page.Continue = "more"
	default:
		add("calm", "finished", "example.com/theirs")
		add("shop", "running", v1alpha1.FinalizerCleanup)
		add("shop", "of-a-job", v1alpha1.FinalizerJob)
		for range maxNamed {
			add("crowd", "one", v1alpha1.FinalizerCleanup)
		}
	}
	answer.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(answer).Encode(page)
}

func TestUninstallIsRefusedUnlessNoEngineNeedsTheManager(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(serveEngines))
	defer server.Close()
	cluster := metadata.NewForConfigOrDie(&rest.Config{Host: server.URL, QPS: -1})
	for namespaces, want := range map[string]string{
		"calm": "", "no-crd": "", "calm shop": ":\n  shop/running\n  shop/of-a-job\nNothing was removed", "": "and 2 more", "forbidden": "cannot tell",
	} {
		err := checkUninstall(t.Context(), cluster, strings.Fields(namespaces))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("for %q it gives %v, want %q", namespaces, err, want)
		}
	}
	refusal := checkUninstall(t.Context(), cluster, []string{"shop"}).Error()
	for _, want := range []string{"unsent notification", "late record", "stop NAME --force"} {
		if !strings.Contains(refusal, want) {
			t.Errorf("the refusal lacks %q: %s", want, refusal)
		}
	}
}
