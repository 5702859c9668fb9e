package action

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/plugintest"
	"github.com/runengine/runengine/internal/plugin/predict"
	"github.com/runengine/runengine/internal/testing/apitest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// flakyCluster has one engine that takes requests. fate says what becomes of each write.
type flakyCluster struct {
	mu sync.Mutex
	// fates are used up in order. After them a write is stored and answered.
	fates []fate
	// blind refuses to read requests, as an outage does.
	blind  bool
	stored []*v1alpha1.RunRequest
	sent   int
}

type fate struct{ stores, blinds bool }

var (
	answerLost  = fate{stores: true}
	writeLost   = fate{}
	lostForLong = fate{stores: true, blinds: true}
)

func (c *flakyCluster) answer(r *http.Request) runtime.Object {
	c.mu.Lock()
	defer c.mu.Unlock()
	name, outage := path.Base(r.URL.Path), apitest.Refusal(apierrors.NewServiceUnavailable("no answer"))
	switch i := slices.IndexFunc(c.stored, func(r *v1alpha1.RunRequest) bool { return r.Name == name }); {
	case name == "selfsubjectreviews":
		return plugintest.Caller("ada")
	case name == "migrate":
		return et.At(1, 1, v1alpha1.PhaseCompleted, et.NeedingTenant)
	case r.Method == http.MethodPost:
		return c.create(r, outage)
	case !strings.HasPrefix(name, "migrate-"):
		return apitest.Refusal(apierrors.NewForbidden(schema.GroupResource{}, name, nil))
	case c.blind:
		return outage
	case i >= 0:
		return c.stored[i]
	}
	return apitest.Refusal(apierrors.NewNotFound(v1alpha1.GroupVersion.WithResource("runrequests").GroupResource(), name))
}

func (c *flakyCluster) create(r *http.Request, outage runtime.Object) runtime.Object {
	request := &v1alpha1.RunRequest{}
	_ = json.NewDecoder(r.Body).Decode(request) // The test sees an empty one.
	c.sent++
	if len(c.fates) == 0 {
		c.stored = append(c.stored, request)
		return request
	}
	if c.fates[0].stores {
		c.stored = append(c.stored, request)
	}
	c.blind, c.fates = c.fates[0].blinds, c.fates[1:]
	return outage
}

func (c *flakyCluster) connect(t *testing.T) *cluster.Client {
	client, err := cluster.New(&rest.Config{Host: apitest.Serve(t, c.answer)}, "shop", &follow.Remarks{})
	expect.NoError(t, err)
	return client
}

var startMigrate = Subject{"start", types.NamespacedName{Namespace: "shop", Name: "migrate"}}

// presser answers a question about startMigrate, and waits for the end.
func presser(t *testing.T, c *flakyCluster, deeds *Deeds) func(id, press, tenant string) Report {
	client, basis := c.connect(t), predict.Basis(et.At(1, 1, v1alpha1.PhaseCompleted), predict.Start)
	return func(id, press, tenant string) Report {
		form := url.Values{"id": {id}, "press": {press}, "basis": {basis}, "parameter.TENANT": {tenant}}
		<-deeds.Press(t.Context(), startMigrate, Answer{Client: client, Name: "migrate", Form: form})
		return deeds.Report(form)
	}
}

func TestAnAnswerIsCarriedOutOnceWhateverIsLost(t *testing.T) {
	for name, tc := range map[string]struct {
		fates   []fate
		sending time.Duration
		want    State
		says    string
		sent    int
	}{
		"nothing":                 {nil, time.Hour, Done, `with TENANT="acme".`, 1},
		"the answer":              {[]fate{answerLost}, time.Hour, Done, "nothing was done twice", 1},
		"the write":               {[]fate{writeLost, writeLost}, time.Hour, Done, "is created", 3},
		"the write, for too long": {[]fate{writeLost}, 0, Refused, "has not stored this", 1},
	} {
		c := &flakyCluster{fates: tc.fates}
		press := presser(t, c, &Deeds{Patience: Patience{Call: time.Hour, Sending: tc.sending, Finding: time.Hour}})
		for range 2 {
			// The second is the browser's, whose own answer was lost.
			if report := press("abcd1234", "1", "acme"); report.State != tc.want || !strings.Contains(report.Text, tc.says) || c.sent != tc.sent {
				t.Errorf("with %s lost it has sent %d writes, and reports %+v", name, c.sent, report)
			}
		}
		expect.Equal(t, "the state after another press", press("abcd1234", "2", "acme").State, Done)
		expect.Equal(t, "the requests", len(c.stored), 1)
	}
}

func askToStartMigrate(t *testing.T, c *flakyCluster, deeds *Deeds) (id, warnings string) {
	q, err := deeds.Ask(t.Context(), c.connect(t), startMigrate, nil)
	expect.NoError(t, err)
	return q.ID, strings.Join(q.Warnings, " ")
}

func TestANewQuestionCountsAsAnEarlierOneWhoseFateIsUnknown(t *testing.T) {
	c, deeds := &flakyCluster{fates: []fate{lostForLong}}, &Deeds{Patience: Patience{Call: time.Hour, Sending: time.Hour}}
	press := presser(t, c, deeds)
	expect.Equal(t, "the state", press("abcd1234", "1", "acme").State, Unknown)
	expect.Equal(t, "the doubts", len(deeds.Doubts()), 1)

	id, warnings := askToStartMigrate(t, c, deeds)
	expect.Contains(t, "the warnings", warnings, "The two count as one")
	c.blind = false
	report := press(id, "2", "globex")
	expect.Contains(t, "the report", report.Text, "This was not sent", `Request migrate-abcd1234 is created, with TENANT="acme".`)
	expect.Equal(t, "the states with other values, and with the same", []State{report.State, press(id, "3", "acme").State}, []State{Refused, Done})
	expect.Equal(t, "the requests", len(c.stored), 1)

	id, _ = askToStartMigrate(t, c, deeds)
	expect.Equal(t, "whether the ID is reused once its fate is known", id == "abcd1234", false)
}

func TestANewQuestionTellsOfAWriteThatHasTurnedUp(t *testing.T) {
	c, deeds := &flakyCluster{fates: []fate{writeLost}}, &Deeds{Patience: Patience{Call: time.Hour, Finding: time.Hour}}
	expect.Equal(t, "the state", presser(t, c, deeds)("abcd1234", "1", "acme").State, Refused)
	id, _ := askToStartMigrate(t, c, deeds)
	expect.Equal(t, "the ID while the write may be on its way", id, "abcd1234")

	c.stored = append(c.stored, &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Name: "migrate-abcd1234"}})
	id, warnings := askToStartMigrate(t, c, deeds)
	expect.Contains(t, "the warnings", warnings, "carried out after all", "Request migrate-abcd1234 is created")
	expect.Equal(t, "whether the ID is reused", id == "abcd1234", false)
	expect.Equal(t, "the earlier one's state", deeds.Doubts()[0].State, Done)
}

func TestAQuestionAboutSomethingElseIsNoEarlierOne(t *testing.T) {
	earlier := url.Values{"basis": {"run 4"}, "reason": {"x"}}
	for shown, same := range map[string]bool{"basis=run+4": true, "basis=run+5": false, "": false} {
		values, err := url.ParseQuery(shown)
		expect.NoError(t, err)
		expect.Equal(t, shown, Question{Shown: values}.isAnsweredBy(earlier), same)
	}
}

func TestASlowAnswerIsLookedFor(t *testing.T) {
	ctx, giveUp := context.WithCancelCause(t.Context())
	sent := 0
	client, err := cluster.New(&rest.Config{Host: apitest.Serve(t, func(r *http.Request) runtime.Object {
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server notice that the client has left.
		giveUp(context.DeadlineExceeded)
		<-r.Context().Done()
		return nil
	})}, "shop", nil)
	expect.NoError(t, err)
	e := &errand{patience: Patience{Call: time.Hour, Sending: time.Hour, Finding: time.Hour}, answer: Answer{given: time.Now()}, Action: Action{
		send: func(context.Context, Answer) (Result, error) {
			sent++
			return Result{}, client.Lift(ctx, &v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "inc"}})
		},
		find: func(context.Context, Answer) (Result, error) { return Result{Text: "It is lifted."}, nil },
	}}
	expect.Contains(t, "the first report", e.try(t.Context()).Text, "Finding out whether this was done")
	expect.Equal(t, "the second", e.try(t.Context()).State, Done)
	expect.Equal(t, "the writes", sent, 1)
}
