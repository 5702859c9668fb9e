package page

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const enginesPerScreen = 50

type overview struct {
	frame
	Filter filter
	// Note says what the list lacks.
	Note string
	// Scope is the only namespace that is read, or empty for all.
	Scope      string
	Namespaces []string
	Counts     []groupCount
	Engines    []engineRow
	// NoEngines takes their place.
	NoEngines      *placeholder
	Range          string
	Earlier, Later string
	Others         otherProblems
	Requests       shortList[requestRow]
	Locks          shortList[lockRow]
}

type groupCount struct {
	link
	Count int
	Tone  tone
}

func (overview) templateName() string { return "overview" }

func newOverview(s *Server, query url.Values) presenter {
	chosen := filterIn(query)
	return func(ctx context.Context, around frame) view {
		o := overview{frame: around, Filter: chosen}
		engines, state := s.engines.all()
		switch {
		case state.err != nil && !state.complete:
			o.Instead = placeholderFor(state.err, "the engines")
			return o
		case !state.complete && len(engines) == 0:
			o.Instead = &placeholder{Title: "Reading the engines", Loading: true}
			return o
		case !state.complete:
			o.Note = fmt.Sprintf("Still reading. These are the first %d engines, so a problem may be yet to come.", len(engines))
		case state.namespace != "" && !s.OneNamespace:
			o.Note = "You may not list engines in all namespaces, so these are the ones in " + state.namespace + ". Start the page with --namespace for another."
		}
		now := time.Now()
		o.Scope = state.namespace
		o.Others = s.listOtherProblems(engines, chosen, now)
		o.addEngines(engines, now)
		if len(engines) == 0 {
			o.NoEngines = noEnginesIn(state.namespace)
			o.NoEngines.Command = s.Connection.InCommands(o.NoEngines.Command)
		}
		o.Requests = s.listRequests(ctx, now, func(r *v1alpha1.RunRequest) bool {
			return r.Status.Phase == v1alpha1.RequestAwaitingApproval && chosen.hasNamespace(r.Namespace)
		})
		o.Locks = s.listLocks(ctx, now, func(claim v1alpha1.LockClaim) bool { return chosen.hasNamespace(claim.Namespace) })
		return o
	}
}

func noEnginesIn(namespace string) *placeholder {
	none := &placeholder{Title: "No engines yet", Text: "An engine appears here as soon as it is created. Try one:"}
	none.Command = "kubectl runengine run hello --image busybox:1.36 -- echo hello"
	if namespace != "" {
		none.Title, none.Command = "No engines in "+namespace+" yet", "kubectl runengine run hello -n "+namespace+" --image busybox:1.36 -- echo hello"
	}
	return none
}

func (o *overview) addEngines(engines []*v1alpha1.RunEngine, now time.Time) {
	namespaces := sets.New(o.Filter.Namespace).Delete("")
	var found []judgedEngine
	for _, engine := range engines {
		namespaces.Insert(engine.Namespace)
		if judged := judge(engine, now); o.Filter.finds(judged) {
			found = append(found, judged)
		}
	}
	o.Namespaces = sets.List(namespaces)
	var shown []judgedEngine
	for _, g := range groups {
		members := slices.DeleteFunc(slices.Clone(found), func(e judgedEngine) bool { return !g.has(e) })
		count := len(members)
		if g.name == problemsGroup {
			count += len(o.Others.Rows) + o.Others.More
		}
		if g.name != heldGroup || count > 0 || g.name == o.Filter.Group {
			o.Counts = append(o.Counts, groupCount{link{g.label, o.Filter.address(g.name, 1), g.name == o.Filter.Group}, count, g.tone})
		}
		if g.name == o.Filter.Group {
			shown = members
		}
	}
	if len(shown) == 0 {
		o.NoEngines = &placeholder{Title: "No engine matches", Text: "Change the search or the filters to see more."}
		return
	}
	slices.SortFunc(shown, mostPressingFirst)
	o.addScreen(shown, now)
}

func (o *overview) addScreen(shown []judgedEngine, now time.Time) {
	screen := min(o.Filter.screen, (len(shown)-1)/enginesPerScreen+1)
	first, end := (screen-1)*enginesPerScreen, min(screen*enginesPerScreen, len(shown))
	for _, engine := range shown[first:end] {
		o.Engines = append(o.Engines, rowOf(engine, now))
	}
	if len(shown) > enginesPerScreen {
		o.Range = fmt.Sprintf("%d to %d of %d", first+1, end, len(shown))
	}
	if first > 0 {
		o.Earlier = o.Filter.address(o.Filter.Group, screen-1)
	}
	if end < len(shown) {
		o.Later = o.Filter.address(o.Filter.Group, screen+1)
	}
}

const outcomesInStrip = 10

type judgedEngine struct {
	*v1alpha1.RunEngine
	problem problem.Problem
}

func judge(engine *v1alpha1.RunEngine, now time.Time) judgedEngine {
	return judgedEngine{engine, problem.OfEngine(engine).First(now)}
}

// word is empty without a problem.
func (e judgedEngine) word() string { return string(e.problem.Cause.Word()) }

func (e judgedEngine) message() string { return cmp.Or(e.problem.Message, e.Status.Message) }

// badges has the problem after the phase, unless that says the same.
func (e judgedEngine) badges() []badge {
	all := []badge{phaseBadge(e.Status.Phase)}
	if e.word() != "" && e.word() != string(e.Status.Phase) {
		all = append(all, badge{e.word(), bad})
	}
	return all
}

// rank puts what is still doing harm or waiting for a person before a failure that is over.
func (e judgedEngine) rank() int {
	return slices.Index([]bool{e.word() != "" && e.word() != string(v1alpha1.PhaseFailed), e.word() != "", !e.Status.Phase.Final(), true}, true)
}

func mostPressingFirst(a, b judgedEngine) int {
	return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}

type engineRow struct {
	Namespace, Name, Address string
	Badges                   []badge
	Reason                   v1alpha1.Reason
	Step, Message            string
	// Progress is nil unless several workers are at work.
	Progress *progressView
	// Outcomes are oldest first.
	Outcomes             []badge
	Last, Next, NextTime string
}

func rowOf(e judgedEngine, now time.Time) engineRow {
	status := &e.Status
	row := engineRow{
		Namespace: e.Namespace, Name: e.Name, Address: addressOf("engine", keyOf(e)),
		Badges: e.badges(), Reason: status.Reason, Step: describe.StepUnderWay(status), Message: e.message(), Next: describe.NextTick(status),
	}
	if !status.Phase.Final() {
		row.Progress = progressViewOf(status)
	}
	runs := enginestate.Runs(status)
	for _, run := range slices.Backward(runs[:min(len(runs), outcomesInStrip)]) {
		row.Outcomes = append(row.Outcomes, badge{fmt.Sprintf("Run %d: %s", run.Run, run.Phase), phaseBadge(run.Phase).Tone})
	}
	if status.StartTime != nil {
		row.Last = fmt.Sprintf("run %d, %s ago", status.Run, describe.Elapsed(status.StartTime, nil, now))
	}
	if ticks := status.Schedule; ticks != nil && ticks.Problem == "" && ticks.Next != nil {
		row.NextTime, row.Next = row.Next, "in "+duration.HumanDuration(max(ticks.Next.Sub(now), 0))
	}
	return row
}

const maxOtherProblems = 10

// otherProblems are those of requests and Jobs that no engine shows.
type otherProblems struct {
	Rows []problemRow
	More int
	// JobsUnread is true if the caller may not list them.
	JobsUnread bool
}

type problemRow struct {
	Kind, Namespace, Name, Age, Message string
	Badge                               badge
	created                             time.Time
}

// listOtherProblems has the newest first.
func (s *Server) listOtherProblems(engines []*v1alpha1.RunEngine, chosen filter, now time.Time) (list otherProblems) {
	spokenFor := sets.New[types.UID]()
	for _, engine := range engines {
		spokenFor.Insert(problem.SpokenFor(engine)...)
	}
	add := func(kind string, object metav1.Object, problems problem.Problems) {
		first, created := problems.First(now), object.GetCreationTimestamp()
		row := problemRow{kind, object.GetNamespace(), object.GetName(), "", first.Message, badge{string(first.Cause.Word()), bad}, created.Time}
		if first.Cause != "" && !spokenFor.Has(object.GetUID()) && chosen.findsAny(object, kind, row.Badge.Word, row.Message) {
			row.Age = describe.Elapsed(&created, nil, now)
			list.Rows = append(list.Rows, row)
		}
	}
	requests, _ := s.requests.all() // The list of requests says why there are none.
	for _, request := range requests {
		add("Request", request, problem.OfRequest(request))
	}
	jobs, state := s.jobs.all()
	for _, job := range jobs {
		add("Job", job, problem.OfJob(job))
	}
	list.JobsUnread = state.err != nil && !state.complete
	slices.SortFunc(list.Rows, func(a, b problemRow) int {
		return cmp.Or(b.created.Compare(a.created), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	list.More = max(len(list.Rows)-maxOtherProblems, 0)
	list.Rows = list.Rows[:len(list.Rows)-list.More]
	return list
}
