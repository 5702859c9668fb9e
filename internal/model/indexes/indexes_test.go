package indexes

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"
	"pgregory.net/rapid"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestSetsAreWrittenAsInAJob(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "0": "0", "0,1": "0,1", "0-1": "0,1", "2,1,0,5": "0-2,5", "0-3,2-7,9": "0-7,9", "x,-1,3-2,4,99999999999": "4",
	} {
		expect.Equal(t, text, Parse(text).String(), want)
	}
}

func TestSetsAgreeWithPlainOnes(t *testing.T) {
	members := rapid.SliceOf(rapid.Int32Range(0, 20))
	for seed := range 500 {
		a, b := members.Example(2*seed), members.Example(2*seed+1)
		check := func(what string, got Set, want sets.Set[int32]) {
			if !slices.Equal(slices.Collect(Parse(got.String()).All()), sets.List(want)) || int(got.Len()) != want.Len() || got.Has(7) != want.Has(7) {
				t.Fatalf("%v %s %v is %s", a, what, b, got)
			}
		}
		check("with", Of(a...).With(Of(b...)), sets.New(a...).Union(sets.New(b...)))
		check("without", Of(a...).Without(Of(b...)), sets.New(a...).Difference(sets.New(b...)))
		check("among", Of(a...).Among(Of(b...)), sets.New(a...).Intersection(sets.New(b...)))
	}
}
