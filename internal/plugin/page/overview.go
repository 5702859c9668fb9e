package page

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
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
	NoEngines *placeholder
	pages
	Buttons buttons
	// Gone is empty without a search.
	Gone     goneList
	Others   otherProblems
	Requests shortList[requestRow]
	Locks    shortList[lockRow]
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
		if chosen.Search != "" {
			o.Gone = s.listGone(chosen, now)
		}
		if o.NoEngines != nil && len(o.Gone.Rows) > 0 {
			o.NoEngines = nil
		}
		o.Buttons = s.freezeButtons(ctx, cmp.Or(chosen.Namespace, state.namespace))
		o.Requests = s.listRequests(ctx, now, func(r *v1alpha1.RunRequest) bool { return isForApprovers(r) && chosen.hasNamespace(r.Namespace) })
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
		if judged := judge(engine, now); o.Filter.findsEngine(judged) {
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
			o.Counts = append(o.Counts, groupCount{link{g.label, o.Filter.address(g.name, ""), g.name == o.Filter.Group}, count, g.tone})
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
	first, end := o.turnTo(o.Filter.screen, len(shown), enginesPerScreen, func(screen string) string { return o.Filter.address(o.Filter.Group, screen) })
	for _, engine := range shown[first:end] {
		o.Engines = append(o.Engines, rowOf(engine, now))
	}
}
