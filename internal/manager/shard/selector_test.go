package shard

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/labels"
)

func parse(t *testing.T, text string) labels.Selector {
	t.Helper()
	selector, err := labels.Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return selector
}

func TestSpellingsOfASelectorHaveOneCanonicalForm(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "",
		"b == 1, a in (x)":           "a=x,b=1",
		"a notin (x), a!=x, !b":      "!b,a!=x",
		"a in (y, x), a notin (z,w)": "a in (x,y),a notin (w,z)",
	} {
		if got := Canonical(parse(t, text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNoSelectorOverlapsAny(t *testing.T) {
	if !Overlap(nil, nil) || !Overlap(nil, parse(t, "a=x")) {
		t.Error("it does not")
	}
}

func drawSelector(random *rand.Rand) string {
	value := func() string { return []string{"x", "0", "1", "2", "3"}[random.IntN(5)] }
	var terms []string
	for range 1 + random.IntN(3) {
		key := []string{"a", "b"}[random.IntN(2)]
		forms := []string{
			key, "!" + key, key + "=" + value(), key + "==" + value(), key + "!=" + value(),
			fmt.Sprintf("%s in (%s,%s)", key, value(), value()), fmt.Sprintf("%s notin (%s,%s)", key, value(), value()),
			fmt.Sprint(key, ">", random.IntN(4)), fmt.Sprint(key, "<", random.IntN(4)),
		}
		terms = append(terms, forms[random.IntN(len(forms))])
	}
	return strings.Join(terms, ",")
}

func TestOverlapAgreesWithTryingAllLabels(t *testing.T) {
	const absent = "-"
	values := []string{absent, "", "x", "y", "0", "1", "2", "3", "4", "00", "01", "02", "03"}
	var all []labels.Set
	for _, a := range values {
		for _, b := range values {
			set := labels.Set{}
			for key, value := range map[string]string{"a": a, "b": b} {
				if value != absent {
					set[key] = value
				}
			}
			all = append(all, set)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		a, b := parse(t, drawSelector(random)), parse(t, drawSelector(random))
		want := slices.ContainsFunc(all, func(set labels.Set) bool { return a.Matches(set) && b.Matches(set) })
		// A rival's selector is read from its Lease, in the canonical form.
		if Overlap(a, b) != want || Overlap(parse(t, Canonical(b)), a) != want {
			t.Fatalf("%q and %q: want %v", a, b, want)
		}
	}
}
