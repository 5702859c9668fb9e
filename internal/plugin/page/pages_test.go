package page

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/randfill"

	"github.com/runengine/runengine/api/v1alpha1"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

var engineID = regexp.MustCompile(`id="engine/shop/([^"]*)"`)

func enginesIn(html string) (names []string) {
	for _, match := range engineID.FindAllStringSubmatch(html, -1) {
		names = append(names, match[1])
	}
	return names
}

func TestOverviewHasProblemsFirstAndFollowsItsAddress(t *testing.T) {
	unclean, labelled := engineIn(v1alpha1.PhaseCompleted, "z-unclean"), engineIn(v1alpha1.PhaseCompleted, "a-done")
	unclean.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionCleanedUp, Status: metav1.ConditionFalse}}
	labelled.Labels, labelled.Spec.Schedule = map[string]string{"team": "db"}, &v1alpha1.ScheduleSpec{}
	v := serve(t, &apiServer{engines: []v1alpha1.RunEngine{labelled, engineIn(v1alpha1.PhaseRunning, "b-busy"), engineIn(v1alpha1.PhaseFailed, "c-failed"), unclean}}, Options{})
	for query, want := range map[string][]string{
		"":                       {"z-unclean", "c-failed", "b-busy", "a-done"},
		"?show=unknown&page=-1":  {"z-unclean", "c-failed", "b-busy", "a-done"},
		"?show=problems":         {"z-unclean", "c-failed"},
		"?show=active":           {"b-busy"},
		"?show=scheduled":        {"a-done"},
		"?q=COMPLETED+team%3Ddb": {"a-done"},
		"?q=team%3Dd":            nil,
		"?q=team%21%3Ddb+busy":   {"b-busy"},
		"?q=DB":                  {"a-done"},
		"?namespace=other":       nil,
	} {
		if diff := cmp.Diff(want, enginesIn(v.content(query, `id="engines"`))); diff != "" {
			t.Errorf("%q (-want +got):\n%s", query, diff)
		}
	}
}

func TestOverviewSendsOneScreenOfManyEngines(t *testing.T) {
	api := &apiServer{}
	for i := range 120 {
		api.engines = append(api.engines, engineIn(v1alpha1.PhaseCompleted, fmt.Sprintf("e%03d", i)))
	}
	v := serve(t, api, Options{})
	for query, want := range map[string]string{"": "e000 to e049", "?page=2": "e050 to e099", "?page=9": "e100 to e119"} {
		if names := enginesIn(v.content(query, "of 120")); names[0]+" to "+names[len(names)-1] != want {
			t.Errorf("%q has %v, want %s", query, names, want)
		}
	}
}

func TestOverviewFallsBackOnTheCallersOwnNamespace(t *testing.T) {
	api := withMigrate()
	api.onlyShop = true
	if names := enginesIn(serve(t, api, Options{}).content("", "these are the ones in shop")); !slices.Equal(names, []string{"migrate"}) {
		t.Errorf("it has %v", names)
	}
}

func TestAnEngineShowsWhatIsStillChangedAndWhatToDo(t *testing.T) {
	engine := engineIn(v1alpha1.PhaseFailed, "migrate")
	engine.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionCleanedUp, Status: metav1.ConditionFalse, Message: "A target is left."}}
	engine.Status.Targets = []v1alpha1.TargetStatus{{Kind: "Deployment", Name: "cart", State: v1alpha1.TargetChanged}, {Name: "restored", State: v1alpha1.TargetReverted}}
	v := serve(t, &apiServer{engines: []v1alpha1.RunEngine{engine}}, Options{})
	html := v.content("engine"+ofMigrate, `id="changed"`)
	if !strings.Contains(html, "<td>cart</td>") || !strings.Contains(html, "Deal with what was left") || strings.Contains(html, "restored") || !strings.Contains(html, "Targets reverted: 1") {
		t.Errorf("the page is:\n%s", html)
	}
	if question, _ := v.ask("restart"); !strings.Contains(question, "Left Changed: Deployment /cart") {
		t.Errorf("a restart asks:\n%s", question)
	}
}

func TestAnEngineShowsBeforeTheClusterHasSaidWhatTheCallerMay(t *testing.T) {
	api := withMigrate()
	api.reviews = make(chan struct{})
	v := serve(t, api, Options{})
	html := v.content("engine"+ofMigrate, `id="summary"`)
	close(api.reviews)
	if !strings.Contains(html, `disabled title="`+pendingRefusal) {
		t.Errorf("the page is:\n%s", html)
	}
	v.content("engine"+ofMigrate, "You lack the right to patch on runengines/migrate")
}

func TestAnEngineShowsItsOwnPlaceInALongQueue(t *testing.T) {
	api := withMigrate()
	api.engines[0].Status.Lock = &v1alpha1.LockStatus{}
	lock := v1alpha1.RunLock{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "db"}}
	for i := range 9 {
		lock.Waiters = append(lock.Waiters, v1alpha1.LockClaim{Namespace: "shop", Engine: fmt.Sprint("other-", i)})
	}
	lock.Waiters[7] = v1alpha1.LockClaim{Namespace: "shop", Engine: "migrate", EngineUID: "first"}
	api.locks = append(api.locks, lock)
	html := serve(t, api, Options{}).content("engine"+ofMigrate, `id="locks"`)
	if diff := cmp.Diff([]string{"Waiter 1", "Waiter 2", "Waiter 3", "Waiter 4", "Waiter 5", "Waiter 8", "3 more"}, regexp.MustCompile(`Waiter \d|\d more`).FindAllString(html, -1)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestALogEndsOnlyOnAFailureThatWillNotPass(t *testing.T) {
	v := serve(t, withMigrate(), Options{})
	for name, want := range map[string][]string{"overloaded": {"event: lost"}, "missing": {"event: lines", "event: end"}} {
		_, _, events := v.send(v.call(http.MethodGet, "log?namespace=shop&uid=first&run=1&name="+name, ""))
		if got := regexp.MustCompile(`event: \w+`).FindAllString(events, -1); !slices.Equal(got, want) {
			t.Errorf("the log of %s is:\n%s", name, events)
		}
	}
}

func TestAnAnswerNeverLandsOnAnEngineThatHasChanged(t *testing.T) {
	type engine = v1alpha1.RunEngine
	var (
		replaced = func(e *engine) { e.UID = "another" }
		nextRun  = func(e *engine) { e.Status.Run++ }
		edited   = func(e *engine) { e.Generation++ }
		damaged  = func(e *engine) {
			e.Status.Targets = append(e.Status.Targets, v1alpha1.TargetStatus{State: v1alpha1.TargetChanged})
			e.Status.Conditions = []metav1.Condition{{Type: v1alpha1.ConditionCleanedUp, Status: metav1.ConditionFalse, Message: fmt.Sprint(len(e.Status.Targets))}}
		}
		scheduled = func(e *engine) { e.Spec.Schedule = &v1alpha1.ScheduleSpec{Cron: "@daily"} }
		stopped   = func(e *engine) { scheduled(e); e.Spec.EngineState = v1alpha1.EngineStateStop }
		unchanged = func(*engine) {}
	)
	for action, tc := range map[string]struct {
		before  et.Change
		refused []et.Change
	}{
		"stop": {unchanged, []et.Change{replaced, nextRun}}, "kill": {unchanged, []et.Change{replaced, nextRun}},
		"restart": {unchanged, []et.Change{replaced, nextRun, edited, damaged}}, "continue": {unchanged, []et.Change{nextRun, edited}},
		"lift-stop": {stopped, []et.Change{replaced, edited}}, "acknowledge": {damaged, []et.Change{replaced, nextRun, damaged}},
		"start": {scheduled, []et.Change{replaced, edited}}, "continue-by-request": {scheduled, []et.Change{nextRun, edited}},
	} {
		shown := engineIn(v1alpha1.PhaseFailed, "migrate")
		tc.before(&shown)
		_, form := serve(t, &apiServer{engines: []engine{shown}}, Options{}).ask(action)
		for i, meanwhile := range append(tc.refused, unchanged) {
			api := &apiServer{engines: []engine{*shown.DeepCopy()}}
			meanwhile(&api.engines[0])
			report := serve(t, api, Options{}).answer(action, form)
			writes := slices.Concat(api.callsWith(http.MethodPatch), api.callsWith("POST /apis/runengine.dev"))
			if refused := i < len(tc.refused); strings.Contains(report.Text, "has changed") != refused || (len(writes) == 0) != refused {
				t.Errorf("%s after change %d wrote %v, and reports %+v", action, i, writes, report)
			}
		}
	}
}

func TestOnlyAStopThatHoldsBackTicksOrRequestsCanBeLifted(t *testing.T) {
	api := withMigrate()
	api.engines[0].Spec.EngineState = v1alpha1.EngineStateStop
	refusal, _ := serve(t, api, Options{}).ask("lift-stop")
	expect.Contains(t, "the answer", refusal, "No stop holds back")
}

func TestAReasonThatIsTooLongGetsAPlainSentence(t *testing.T) {
	api := withMigrate()
	api.engines[0].Spec.RunOnCreate = new(false)
	v := serve(t, api, Options{})
	_, form := v.ask("start")
	form.Set("reason", strings.Repeat("é", 300))
	expect.Equal(t, "the report", v.answer("start", form).Text, "The reason has 300 characters, and may have 256.")
}

func TestNoTextOfAnEngineBecomesMarkup(t *testing.T) {
	const hostile = "\"'><script>alert(1)</script>\u202e\x1b[2J"
	api := &apiServer{}
	for seed := range int64(8) {
		engine := engineIn(v1alpha1.PhaseFailed, fmt.Sprint("e", seed))
		filler := randfill.NewWithSeed(seed).NilChance(0.1).NumElements(1, 3).Funcs(
			func(s *string, _ randfill.Continue) { *s = hostile },
			func(at *metav1.Time, c randfill.Continue) { at.Time = time.Unix(c.Int63n(1<<31), 0) })
		filler.Fill(&engine.Status)
		engine.Spec.Parameters = []v1alpha1.Parameter{{Name: hostile, Description: hostile, Default: new(v1alpha1.ParameterValue(hostile))}, {Enum: []v1alpha1.ParameterValue{hostile}}, {Default: new(v1alpha1.ParameterValue("\n" + hostile))}}
		if queue := engine.Status.Queue; queue != nil {
			queue.Total = 50
		}
		engine.Status.Run, engine.Status.Phase, engine.Status.Reason, engine.Status.Message = 1, hostile, hostile, hostile
		api.engines = append(api.engines, engine)
	}
	v := serve(t, api, Options{Context: hostile})
	pages := []string{v.content("", `id="engines"`), v.content("?namespace="+url.QueryEscape(hostile)+"&q="+url.QueryEscape(hostile), "No engine matches")}
	for _, engine := range api.engines {
		of := "?namespace=shop&name=" + engine.Name
		_, _, form := v.send(v.call(http.MethodGet, "ask/start"+of, ""))
		pages = append(pages, form, v.content("engine"+of, `id="summary"`), v.content("engine"+of+"&tab=runs", `id="runs"`),
			v.content("run"+of+"&uid=first&run=1", `id="summary"`), v.content("run"+of+"&uid=first&run=1&tab=log&container="+url.QueryEscape(hostile), "no-log"))
	}
	for _, html := range pages {
		if strings.Contains(html, "<script") || strings.ContainsAny(html, "\u202e\x1b") || !strings.Contains(html, "&lt;script&gt;") {
			t.Fatalf("the page is:\n%s", html)
		}
	}
}
