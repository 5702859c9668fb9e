package main

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"time"
)

const (
	accountDir = "/var/run/secrets/kubernetes.io/serviceaccount/"
	pollPeriod = 300 * time.Millisecond
)

// manifest is any object that has a spec.
type manifest struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name       string            `json:"name"`
		Labels     map[string]string `json:"labels"`
		Finalizers []string          `json:"finalizers,omitempty"`
	} `json:"metadata"`
	Spec json.RawMessage `json:"spec"`
}

// spawn labels only the object itself, so the pods of a Job stay unlabelled.
func spawn(resource, source string) error {
	var object manifest
	if err := json.Unmarshal([]byte(source), &object); err != nil {
		return err
	}
	key, value, found := strings.Cut(os.Getenv("RUNENGINE_LABEL"), "=")
	if !found {
		return errors.New("RUNENGINE_LABEL is not key=value")
	}
	object.Metadata.Labels = map[string]string{key: value}
	body, err := json.Marshal(object)
	if err != nil {
		return err
	}
	api, err := connect()
	if err != nil {
		return err
	}
	return api.call(http.MethodPost, object.APIVersion, resource, body)
}

// await outlasts any error, so that a test may disturb the API server meanwhile.
func await(configMap string) error {
	api, err := connect()
	if err != nil {
		return err
	}
	for api.call(http.MethodGet, "v1", "configmaps/"+configMap, nil) != nil {
		time.Sleep(pollPeriod)
	}
	return nil
}

// apiServer is the pod's own cluster, reached without client-go to keep the image small.
type apiServer struct {
	client                    *http.Client
	address, token, namespace string
}

func connect() (*apiServer, error) {
	ca, caErr := os.ReadFile(accountDir + "ca.crt")
	token, tokenErr := os.ReadFile(accountDir + "token")
	namespace, namespaceErr := os.ReadFile(accountDir + "namespace")
	if err := errors.Join(caErr, tokenErr, namespaceErr); err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(ca)
	return &apiServer{
		client:    &http.Client{Timeout: time.Minute, Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}},
		address:   net.JoinHostPort(os.Getenv("KUBERNETES_SERVICE_HOST"), os.Getenv("KUBERNETES_SERVICE_PORT")),
		token:     string(token),
		namespace: string(namespace),
	}, nil
}

func (a *apiServer) call(method, apiVersion, path string, body []byte) error {
	root := "api"
	if strings.Contains(apiVersion, "/") {
		root = "apis"
	}
	url := fmt.Sprintf("https://%s/%s/%s/namespaces/%s/%s", a.address, root, apiVersion, a.namespace, path)
	call, err := http.NewRequest(method, url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	call.Header.Set("Authorization", "Bearer "+a.token)
	call.Header.Set("Content-Type", "application/json")
	if method == http.MethodPatch {
		call.Header.Set("Content-Type", "application/merge-patch+json")
	}
	response, err := a.client.Do(call)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s: %s", response.Status, answer)
	}
	return err
}
