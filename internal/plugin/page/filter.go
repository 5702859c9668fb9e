package page

import (
	"net/url"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

// group is a part of the engines that the overview counts, and can keep to.
type group struct {
	name, label string
	tone        tone
	has         func(judgedEngine) bool
}

const problemsGroup, heldGroup = "problems", "held"

var groups = []group{
	{"", "Engines", quiet, func(judgedEngine) bool { return true }},
	{problemsGroup, "Problems", bad, func(e judgedEngine) bool { return e.word() != "" }},
	{"active", "Under way", busy, func(e judgedEngine) bool { return !e.Status.Phase.Final() }},
	{heldGroup, "Held", warning, func(e judgedEngine) bool { return enginestate.Frozen(&e.Status) != nil }},
	{"scheduled", "Scheduled", quiet, func(e judgedEngine) bool { return e.Spec.Schedule != nil }},
}

// filter is the overview's address.
type filter struct {
	Search, Namespace, Group string
	screen                   int
	search                   search
}

func filterIn(query url.Values) filter {
	f := filter{Search: query.Get("q"), Namespace: query.Get("namespace"), screen: max(int(ptr.Deref(numberIn(query, "page"), 1)), 1)}
	f.search = searchFor(f.Search)
	if name := query.Get("show"); slices.ContainsFunc(groups, func(g group) bool { return g.name == name }) {
		f.Group = name
	}
	return f
}

func (f filter) address(group, screen string) string {
	return address("./", "q", f.Search, "namespace", f.Namespace, "show", group, "page", screen)
}

func (f filter) hasNamespace(namespace string) bool {
	return f.Namespace == "" || f.Namespace == namespace
}

func (f filter) findsEngine(e judgedEngine) bool {
	return f.findsObject(e, string(e.Status.Phase), string(e.Status.Reason), e.word(), e.message(), enginestate.SeriesOfRun(e.RunEngine, &e.Status))
}

func (f filter) findsObject(object metav1.Object, shown ...string) bool {
	return f.finds(object.GetNamespace(), object.GetName(), func() labels.Set {
		all, _ := enginestate.Labels(object)
		return all
	}, shown...)
}

// finds wants every word of the search in what the row shows or in a label, and every term such as team=db to be true.
func (f filter) finds(namespace, name string, labelsOf func() labels.Set, shown ...string) bool {
	if !f.hasNamespace(namespace) || f.Search == "" {
		return f.hasNamespace(namespace)
	}
	own := sync.OnceValue(labelsOf)
	facts := strings.ToLower(strings.Join(append(shown, namespace+"/"+name), " "))
	lacks := func(word string) bool {
		return !strings.Contains(facts, word) && !inLabels(own(), word)
	}
	return !slices.ContainsFunc(f.search.words, lacks) && !slices.ContainsFunc(f.search.terms, func(term labels.Selector) bool { return !term.Matches(own()) })
}

// inLabels leaves out our own, which only repeat names and numbers.
func inLabels(all labels.Set, word string) bool {
	for key, value := range all {
		if !strings.HasPrefix(key, v1alpha1.GroupVersion.Group+"/") && strings.Contains(strings.ToLower(key+" "+value), word) {
			return true
		}
	}
	return false
}

// search is what has been typed.
type search struct {
	// words are in lower case.
	words []string
	terms []labels.Selector
}

func searchFor(typed string) (s search) {
	for word := range strings.FieldsSeq(typed) {
		if term, err := labels.Parse(word); err == nil && strings.Contains(word, "=") {
			s.terms = append(s.terms, term)
		} else {
			s.words = append(s.words, strings.ToLower(word))
		}
	}
	return s
}
