package record

import (
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestGapsAreWhereASeriesHasLostRecords(t *testing.T) {
	nightly := Series{Namespace: "shop", Name: "nightly"}
	run := func(engine types.UID, number int32, ended int64, keep int32) Entry {
		return Entry{Series: nightly, EngineUID: engine, Position: Position{Written: ended, Run: number}, Terms: Terms{Keep: keep, Sealed: true}}
	}
	podless, elsewhere := run("b", 1, 20, 2), run("b", 1, 20, 2)
	podless.Terms.Podless, elsewhere.Series.Namespace = true, "bank"
	certain := func(before int64) []Gap { return []Gap{{nightly, time.Unix(before, 0), true}} }
	possible := func(before int64) []Gap { return []Gap{{nightly, time.Unix(before, 0), false}} }
	for name, tc := range map[string]struct {
		entries []Entry
		want    []Gap
	}{
		"no records":                         {},
		"all runs of a full engine":          {[]Entry{run("a", 1, 10, 2), run("a", 2, 20, 2)}, nil},
		"the first runs are gone":            {[]Entry{run("a", 3, 30, 2), run("a", 4, 40, 2)}, certain(30)},
		"only the newest of several gaps":    {[]Entry{run("a", 2, 20, 9), run("a", 4, 40, 9), run("a", 5, 50, 9)}, certain(40)},
		"a namesake's run fills no gap":      {[]Entry{run("a", 1, 10, 9), run("b", 2, 20, 9)}, certain(20)},
		"a CronJob with room":                {[]Entry{run("a", 1, 10, 3), run("b", 1, 20, 3)}, nil},
		"a CronJob that is full":             {[]Entry{run("a", 1, 10, 2), run("b", 1, 20, 2)}, possible(10)},
		"a series that keeps one":            {[]Entry{run("a", 1, 10, 1)}, possible(10)},
		"the newest record says how many":    {[]Entry{run("a", 1, 10, 1), run("b", 1, 20, 3)}, nil},
		"a run with no pod takes no room":    {[]Entry{run("a", 1, 10, 2), podless}, nil},
		"nor does one of another namespace":  {[]Entry{run("a", 1, 10, 2), elsewhere}, nil},
		"records that do not say their keep": {[]Entry{run("a", 1, 10, 0), run("b", 1, 20, 0)}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			SortEntries(tc.entries)
			expect.Equal(t, "the gaps", Gaps(tc.entries), tc.want)
		})
	}
}
