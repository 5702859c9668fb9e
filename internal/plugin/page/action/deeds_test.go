package action

import (
	"context"
	"encoding/json"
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

var startMigrate = Subject{"start", types.NamespacedName{Namespace: "shop", Name: "migrate"}}

// presser answers a question about startMigrate, and waits for the end.
func presser(t *testing.T, c *flakyCluster, deeds *Deeds) func(id, press, tenant string) Report {
	client, err := cluster.New(&rest.Config{Host: apitest.Serve(t, c.answer)}, "shop", &follow.Remarks{})
	expect.NoError(t, err)
	basis := predict.Basis(et.At(1, 1, v1alpha1.PhaseCompleted), predict.Start)
	return func(id, press, tenant string) Report {
		<-deeds.Press(t.Context(), startMigrate, Answer{Client: client, Name: "migrate", Form: url.Values{"id": {id}, "press": {press}, "basis": {basis}, "parameter.TENANT": {tenant}}})
		return deeds.Report(id)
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

func TestANewQuestionCountsAsAnEarlierOneWhoseFateIsUnknown(t *testing.T) {
	c, deeds := &flakyCluster{fates: []fate{lostForLong}}, &Deeds{Patience: Patience{Call: time.Hour, Sending: time.Hour}}
	press := presser(t, c, deeds)
	expect.Equal(t, "the state", press("abcd1234", "1", "acme").State, Unknown)
	expect.Equal(t, "the doubts", len(deeds.Doubts()), 1)

	c.blind = false
	id, reused := deeds.IDFor(startMigrate)
	expect.Equal(t, "whether the ID is reused", reused, true)
	expect.Contains(t, "the report", press(id, "2", "globex").Text, `Request migrate-abcd1234 is created, with TENANT="acme".`)
	expect.Equal(t, "the requests", len(c.stored), 1)

	_, reused = deeds.IDFor(startMigrate)
	expect.Equal(t, "whether the ID is reused once its fate is known", reused, false)
}

func TestASlowAnswerIsLookedFor(t *testing.T) {
	sent := 0
	client, err := cluster.New(&rest.Config{Host: apitest.Serve(t, new(flakyCluster).answer)}, "shop", nil)
	expect.NoError(t, err)
	e := &errand{patience: Patience{Call: time.Millisecond, Sending: time.Hour, Finding: time.Hour}, began: time.Now(), Action: Action{
		send: func(ctx context.Context, _ Answer) (Result, error) {
			sent++
			<-ctx.Done()
			return Result{}, client.Lift(ctx, &v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Name: "inc"}})
		},
		find: func(context.Context, Answer) (Result, error) { return Result{Text: "It is lifted."}, nil },
	}}
	expect.Contains(t, "the first report", e.try(t.Context()).Text, "Finding out whether this was done")
	expect.Equal(t, "the second", e.try(t.Context()).State, Done)
	expect.Equal(t, "the writes", sent, 1)
}
