package page

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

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
}

func filterIn(query url.Values) filter {
	f := filter{Search: query.Get("q"), Namespace: query.Get("namespace"), screen: max(int(ptr.Deref(numberIn(query, "page"), 1)), 1)}
	if name := query.Get("show"); slices.ContainsFunc(groups, func(g group) bool { return g.name == name }) {
		f.Group = name
	}
	return f
}

func (f filter) address(group string, screen int) string {
	var number string
	if screen > 1 {
		number = strconv.Itoa(screen)
	}
	return address("./", "q", f.Search, "namespace", f.Namespace, "show", group, "page", number)
}

func (f filter) hasNamespace(namespace string) bool {
	return f.Namespace == "" || f.Namespace == namespace
}

func (f filter) finds(e judgedEngine) bool {
	return f.findsAny(e, string(e.Status.Phase), string(e.Status.Reason), e.word(), e.message())
}

// findsAny wants every word of the search somewhere in what the row shows, or in a label.
func (f filter) findsAny(object metav1.Object, shown ...string) bool {
	if !f.hasNamespace(object.GetNamespace()) || f.Search == "" {
		return f.hasNamespace(object.GetNamespace())
	}
	facts := strings.ToLower(strings.Join(append(shown, object.GetNamespace()+"/"+object.GetName(), labels.Set(object.GetLabels()).String()), " "))
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(f.Search)), func(word string) bool { return !strings.Contains(facts, word) })
}
