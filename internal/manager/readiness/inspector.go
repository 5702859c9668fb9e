// Package readiness asks pods, through the API server, why their HTTP readiness probe fails.
//
// The call carries the manager's credentials and the pod's author picks its path
// and its answer, so neither is trusted.
package readiness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/rest"
)

const (
	timeout = 3 * time.Second
	maxBody = 64 << 10
)

// Inspector makes the calls.
type Inspector struct {
	client  *http.Client
	server  *url.URL
	timeout time.Duration
}

// NewInspector returns an Inspector that needs get on pods/proxy.
func NewInspector(config *rest.Config) (*Inspector, error) {
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, fmt.Errorf("building the transport: %w", err)
	}
	server, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, fmt.Errorf("finding the API server: %w", err)
	}
	// Following a redirect would take the manager's token along.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Inspector{client: &http.Client{Transport: transport, CheckRedirect: stay}, server: server, timeout: timeout}, nil
}

// Inspect returns the names of the failing checks of a container with an HTTP readiness probe, or else a fixed message.
func (in *Inspector) Inspect(ctx context.Context, pod *corev1.Pod, container *corev1.Container) string {
	target, err := in.target(pod, container)
	if err != nil {
		return "it is not inspected, because " + err.Error()
	}
	ctx, cancel := context.WithTimeout(ctx, in.timeout)
	defer cancel()
	status, body, err := in.get(ctx, target)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return messageTimeout
	case err != nil:
		return messageUnreachable
	}
	return interpret(status, body)
}

// get sends none of the probe's headers: some would instruct the API server.
func (in *Inspector) get(ctx context.Context, target *url.URL) (int, []byte, error) {
	call, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return 0, nil, err
	}
	response, err := in.client.Do(call)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody))
	return response.StatusCode, body, err
}

func (in *Inspector) target(pod *corev1.Pod, container *corev1.Container) (*url.URL, error) {
	probe := container.ReadinessProbe.HTTPGet
	if probe.Host != "" || pod.Spec.HostNetwork {
		return nil, errors.New("the probe is not aimed at the pod's own network")
	}
	port := portNumber(probe.Port, container)
	if port == 0 {
		return nil, errors.New("the probe's port is not among the container's")
	}
	// A % that survives one decoding could hide a .. from this check.
	path, err := url.Parse(probe.Path)
	if err != nil || path.Scheme != "" || path.Host != "" || strings.ContainsAny(path.Path, `%\`) ||
		slices.Contains(strings.Split(path.Path, "/"), "..") {
		return nil, errors.New("the probe's path is not a plain one")
	}
	scheme := "http"
	if probe.Scheme == corev1.URISchemeHTTPS {
		scheme = "https"
	}
	target := in.server.JoinPath("api/v1/namespaces", pod.Namespace, "pods", scheme+":"+pod.Name+":"+strconv.Itoa(port), "proxy")
	target.Path, target.RawPath = target.Path+"/"+strings.TrimPrefix(path.Path, "/"), ""
	target.RawQuery = path.Query().Encode()
	return target, nil
}

// portNumber resolves a name, which the pod proxy does not. It is 0 for an unknown one.
func portNumber(port intstr.IntOrString, container *corev1.Container) int {
	for _, declared := range container.Ports {
		if port.Type == intstr.String && declared.Name == port.StrVal {
			return int(declared.ContainerPort)
		}
	}
	return port.IntValue()
}
