package integration

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	cloudevents "github.com/cloudevents/sdk-go/v2"
	cloudhttp "github.com/cloudevents/sdk-go/v2/protocol/http"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// reindex is the engine that the samples name.
var reindex = runbook.Spec(func(spec *v1alpha1.RunEngineSpec) {
	spec.Parameters[1] = v1alpha1.Parameter{Name: "DRY", Type: v1alpha1.ParameterBoolean, Default: new(v1alpha1.ParameterValue("true"))}
})

func (w *world) applyReindex() *engine {
	w.t.Helper()
	e := &engine{RunEngine: reindex.Build(), w: w}
	e.Name = "reindex"
	w.create(e.RunEngine)
	return e
}

// valueOfRun lets a run's pod succeed, and returns a variable that it had. The next run may begin at once.
func (e *engine) valueOfRun(run int32, variable string) string {
	e.w.t.Helper()
	pod := e.start(run)
	e.w.node.exit(pod, exit{})
	return variableOf(pod, variable)
}

func TestAlertmanagerGivesEachFiringOneRun(t *testing.T) {
	w := newWorld(t)
	w.enforcePolicies()
	e, r := w.applyReindex(), w.addRelay()
	s := r.starter()
	first := s.addAlertmanager()
	group := []alert{firing("a"), firing("b"), firing("c")}
	first.report(group...)
	tenants := []string{e.valueOfRun(1, "TENANT"), e.valueOfRun(2, "TENANT"), e.valueOfRun(3, "TENANT")}
	expect.Equal(t, "the tenants", slices.Sorted(slices.Values(tenants)), []string{"a", "b", "c"})
	for _, request := range w.requestsForEvents() {
		expect.Equal(t, "who asked", request.Spec.RequestedBy, s.user)
		expect.Equal(t, "the fixed value", request.Spec.Parameters["DRY"], "false")
		expect.Contains(t, "the reason", request.Spec.Reason, "Alert StaleIndex", "firing since "+anHourAgo.UTC().Format(time.RFC3339))
	}

	r.awaitMore("This is a repeat")
	r.restart()
	r.awaitMore("This is a repeat")
	w.expectRequestsForEvents(3)

	// The other of a pair takes over, and has heard first from a Prometheus that saw one alert sooner.
	first.stop()
	r.restart()
	second := s.addAlertmanager()
	group[0].StartsAt = anHourAgo.Add(-time.Minute)
	second.report(group...)
	r.awaitMore("firing since " + group[0].StartsAt.UTC().Format(time.RFC3339) + ": This is a repeat")

	for i := range group {
		group[i].EndsAt = anHourAgo.Add(time.Minute)
	}
	second.report(group...)
	w.eventually("the resolved alerts to arrive", func() bool { return r.log.count("Nothing in the call asks for a run") > 0 })
	w.expectRequestsForEvents(3)

	// A new firing comes during a stop, beside an alert that cannot run.
	e.awaitEnd(3, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	e.setState(v1alpha1.EngineStateStop)
	second.report(firing("a").since(time.Now()), firing("Not valid"))
	second.awaitLog(regexp.MustCompile(`will retry later.*503.*has engineState stop`))
	w.expectRequestsForEvents(3)
	e.setState(v1alpha1.EngineStateActive)
	expect.Equal(t, "the tenant of the new firing", e.valueOfRun(4, "TENANT"), "a")
	second.awaitLog(regexp.MustCompile(`unrecoverable error.*422.*does not match its pattern`))
	e.awaitEnd(4, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
	e.expectRunners("1.1", "2.1", "3.1", "4.1")
}

// countingTransport shows how often the SDK has tried.
type countingTransport struct {
	http.RoundTripper
	calls atomic.Int32
}

func (c *countingTransport) RoundTrip(call *http.Request) (*http.Response, error) {
	c.calls.Add(1)
	return c.RoundTripper.RoundTrip(call)
}

func TestCloudEventsSDKGivesEachEventOneRun(t *testing.T) {
	w := newWorld(t)
	e, r := w.apply(runbook), w.addRelay()
	s := r.starter().to("work/cloudevents?TENANT=attributes.subject&NOTE=data.notes.0")
	transport := &countingTransport{RoundTripper: r.certificate.Client(t).Transport}
	sdk, err := cloudevents.NewClientHTTP(cloudevents.WithTarget(s.url()), cloudevents.WithHeader("Authorization", "Bearer "+s.token), cloudhttp.WithClient(http.Client{Transport: transport}))
	w.must(err)
	newEvent := func(source, id, note string) cloudevents.Event {
		event := cloudevents.NewEvent()
		event.SetType("index.stale")
		event.SetSource(source)
		event.SetID(id)
		event.SetSubject("acme")
		w.must(event.SetData(cloudevents.ApplicationJSON, map[string][]string{"notes": {note}}))
		return event
	}
	ctx := cloudevents.ContextWithRetriesConstantBackoff(w.ctx, 200*time.Millisecond, 1000)
	binary, structured := cloudevents.WithEncodingBinary(ctx), cloudevents.WithEncodingStructured(ctx)
	expectAccepted := func(result error) {
		t.Helper()
		if !cloudevents.IsACK(result) {
			t.Fatalf("the SDK says: %v", result)
		}
	}

	expectAccepted(sdk.Send(binary, newEvent("/a%2Fb", "1", "binary")))
	expectAccepted(sdk.Send(structured, newEvent("/a%2Fb", "1", "the same in another mode")))
	expectAccepted(sdk.Send(structured, newEvent("/other", "1", "structured")))
	batch, err := cloudhttp.NewHTTPRequestFromEvents(w.ctx, s.url(), []cloudevents.Event{newEvent("/other", "1", "again"), newEvent("/other", "2", "batch"), newEvent("/other", "2", "twice")})
	w.must(err)
	batch.Header.Set("Authorization", "Bearer "+s.token)
	response, err := transport.RoundTrip(batch)
	w.must(err)
	response.Body.Close()
	expect.Equal(t, "the answer to the batch", response.StatusCode, http.StatusAccepted)
	w.expectRequestsForEvents(3)
	expect.Equal(t, "the values", []string{e.valueOfRun(1, "NOTE"), e.valueOfRun(2, "NOTE"), e.valueOfRun(3, "NOTE")}, []string{"binary", "structured", "batch"})
	expect.Equal(t, "the reason", e.awaitEnd(3, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded).Request.Reason, "CloudEvent index.stale (2) from /other")

	for cause, note := range map[string]string{"over the limit of 1 MiB": strings.Repeat("x", 2<<20), "longer than its maxLength": strings.Repeat("x", 2000)} {
		transport.calls.Store(0)
		expect.Equal(t, "whether the SDK sees a refusal", cloudevents.IsNACK(sdk.Send(binary, newEvent("/other", "3", note))), true)
		expect.Equal(t, "its tries of what is "+cause, transport.calls.Load(), 1)
		// It quotes the answer only if it has no retries.
		expect.Contains(t, "its result", fmt.Sprint(sdk.Send(w.ctx, newEvent("/other", "3", note))), cause)
	}

	e.setState(v1alpha1.EngineStateStop)
	result, late := make(chan error, 1), newEvent("/other", "3", "after the stop")
	go func() { result <- sdk.Send(binary, late) }()
	r.awaitMore("has engineState stop")
	e.setState(v1alpha1.EngineStateActive)
	expectAccepted(<-result)
	expect.Equal(t, "the value", e.valueOfRun(4, "NOTE"), "after the stop")
	e.awaitEnd(4, v1alpha1.PhaseCompleted, v1alpha1.ReasonRunnerSucceeded)
}
