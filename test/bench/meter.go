package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
)

// quietTime is longer than either contender batches its work.
const quietTime = 2 * time.Second

// meter counts a contender's calls as the API server does, refused ones included, and what they cost.
type meter struct {
	server, etcd endpoint
	// own is the writes of the users and the node.
	own atomic.Int64
}

// usage has reads and events among its calls, but no watches.
type usage struct {
	writes, events, calls float64
	// runWrites are those to engines and Jobs, the users' included.
	runWrites float64
	// These include what the users and the node cause. All but the time are the same on a busy machine.
	serverSeconds, serverAllocated, storedBytes, watchedBytes float64
}

// countedResources leaves out Leases, which are renewed by the clock.
var countedResources = []model.LabelValue{"pods", "jobs", "runengines", "runlocks", "runrequests", "runrecords", "runfreezes", "controllerrevisions", "events"}

func newMeter(config *rest.Config, etcd string) (*meter, error) {
	server, err := rest.HTTPClientFor(config)
	return &meter{server: endpoint{server, config.Host}, etcd: endpoint{http.DefaultClient, etcd}}, err
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(call *http.Request) (*http.Response, error) { return f(call) }

// exempt wraps the transport whose writes are not the contender's.
func (m *meter) exempt(next http.RoundTripper) http.RoundTripper {
	return roundTripper(func(call *http.Request) (*http.Response, error) {
		if call.Method != http.MethodGet {
			m.own.Add(1)
		}
		return next.RoundTrip(call)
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
	server, serverErr := samplesOf(ctx, m.server)
	etcd, etcdErr := samplesOf(ctx, m.etcd)
	own := float64(m.own.Load())
	used := usage{writes: -own, calls: -own}
	for _, sample := range server {
		switch value := float64(sample.Value); sample.Metric[model.MetricNameLabel] {
		case "apiserver_request_total":
			used.countCalls(sample.Metric["verb"], sample.Metric["resource"], value)
		case "apiserver_watch_events_sizes_sum":
			used.watchedBytes += value
		case "go_memstats_alloc_bytes_total":
			used.serverAllocated = value
		case "process_cpu_seconds_total":
			used.serverSeconds = value
		}
	}
	for _, sample := range etcd {
		if sample.Metric[model.MetricNameLabel] == "etcd_network_client_grpc_received_bytes_total" {
			used.storedBytes = float64(sample.Value)
		}
	}
	return used, errors.Join(serverErr, etcdErr)
}

func (u *usage) countCalls(verb, resource model.LabelValue, count float64) {
	if verb != "WATCH" && slices.Contains(countedResources, resource) {
		u.calls += count
	}
	switch {
	// The API server counts the read of a log as CONNECT.
	case slices.Contains([]model.LabelValue{"GET", "LIST", "WATCH", "CONNECT"}, verb):
	case resource == "events":
		u.events += count
	case resource == "pods", resource == "runrecords":
		u.writes += count
	case resource == "jobs", resource == "runengines":
		u.writes += count
		u.runWrites += count
	}
}

func samplesOf(ctx context.Context, from endpoint) (model.Vector, error) {
	page, err := from.call(ctx, http.MethodGet, "/metrics", nil)
	if err != nil {
		return nil, err
	}
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(page)
	if err != nil {
		return nil, fmt.Errorf("parsing the metrics of %s: %w", from.url, err)
	}
	return expfmt.ExtractSamples(&expfmt.DecodeOptions{}, slices.Collect(maps.Values(families))...)
}
