package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
)

// quietTime is longer than either contender batches its work.
const quietTime = 2 * time.Second

// meter counts a contender's writes as the API server does, refused ones included.
type meter struct {
	server rest.Interface
	// own is the writes of the users and the node.
	own atomic.Int64
}

// usage has reads and events among its requests, but no watches.
type usage struct {
	writes, events, requests, serverSeconds float64
	// runWrites are those to engines and Jobs, the users' included.
	runWrites float64
}

// requestedResources leaves out Leases, which are renewed by the clock.
var requestedResources = []model.LabelValue{"pods", "jobs", "runengines", "runlocks", "runrequests", "runrecords", "controllerrevisions", "events"}

func newMeter(config *rest.Config) (*meter, error) {
	server, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, err
	}
	return &meter{server: server.RESTClient()}, nil
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

// exempt wraps the transport whose writes are not the contender's.
func (m *meter) exempt(next http.RoundTripper) http.RoundTripper {
	return roundTripper(func(request *http.Request) (*http.Response, error) {
		if request.Method != http.MethodGet {
			m.own.Add(1)
		}
		return next.RoundTrip(request)
	})
}

// settled returns the usage so far, once the trailing writes have ended.
func (m *meter) settled(ctx context.Context) (usage, error) {
	last := usage{writes: -1}
	err := wait.PollUntilContextCancel(ctx, quietTime, true, func(ctx context.Context) (bool, error) {
		now, err := m.read(ctx)
		quiet := now.writes == last.writes && now.events == last.events
		last = now
		return quiet, err
	})
	return last, err
}

func (m *meter) read(ctx context.Context) (usage, error) {
	page, err := m.server.Get().AbsPath("/metrics").DoRaw(ctx)
	if err != nil {
		return usage{}, fmt.Errorf("reading the API server's metrics: %w", err)
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(bytes.NewReader(page))
	if err != nil {
		return usage{}, fmt.Errorf("parsing the API server's metrics: %w", err)
	}
	requests, err := expfmt.ExtractSamples(&expfmt.DecodeOptions{}, families["apiserver_request_total"], families["process_cpu_seconds_total"])
	own := float64(m.own.Load())
	used := usage{writes: -own, requests: -own}
	for _, sample := range requests {
		if sample.Metric["verb"] != "WATCH" && slices.Contains(requestedResources, sample.Metric["resource"]) {
			used.requests += float64(sample.Value)
		}
		switch resource := sample.Metric["resource"]; {
		case sample.Metric[model.MetricNameLabel] == "process_cpu_seconds_total":
			used.serverSeconds = float64(sample.Value)
		case slices.Contains([]model.LabelValue{"GET", "LIST", "WATCH"}, sample.Metric["verb"]):
		case resource == "events":
			used.events += float64(sample.Value)
		case resource == "pods":
			used.writes += float64(sample.Value)
		case resource == "jobs", resource == "runengines":
			used.writes += float64(sample.Value)
			used.runWrites += float64(sample.Value)
		}
	}
	return used, err
}
