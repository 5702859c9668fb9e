package pruning

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/record"
)

func TestWhatIsPruned(t *testing.T) {
	now := time.Unix(1000, 0)
	for name, tc := range map[string]struct {
		budget int64
		// change gets the runs 1 to 4 of an engine, each of 10 bytes with 8 of logs.
		change func(runs []*entry)
		want   string
	}{
		"nothing":                           {40, func([]*entry) {}, "[] []"},
		"the newest record's count":         {40, func(r []*entry) { r[3].Keep = 2 }, "[2 1] []"},
		"not another engine's":              {40, func(r []*entry) { r[3].Keep, r[3].engine = 1, "other" }, "[] []"},
		"not for a run that goes on":        {40, func(r []*entry) { r[2].Keep, r[3].Sealed = 3, false }, "[] []"},
		"by age":                            {40, func(r []*entry) { r[1].Expires = now }, "[2] []"},
		"the oldest logs":                   {30, func([]*entry) {}, "[] [1 2]"},
		"no logs if age frees enough":       {30, func(r []*entry) { r[3].Expires = now }, "[4] []"},
		"records when all logs are gone":    {5, func([]*entry) {}, "[1 2] [3 4]"},
		"never the logs of a run under way": {30, func(r []*entry) { r[0].Sealed = false }, "[] [2 3]"},
		"others while one resists":          {32, func(r []*entry) { r[0].retry = now.Add(time.Second) }, "[] [2]"},
	} {
		t.Run(name, func(t *testing.T) {
			entries, runs := map[types.NamespacedName]*entry{}, []*entry(nil)
			for run := range int32(4) {
				e := &entry{key: types.NamespacedName{Name: fmt.Sprint(run + 1)}, run: run + 1}
				e.Terms = record.Terms{Keep: 30, Expires: now.Add(time.Hour), Sealed: true, Bytes: 10, ContentBytes: 8}
				entries[e.key], runs = e, append(runs, e)
			}
			tc.change(runs)
			numbers := func(list []*entry) (all []int32) {
				for _, e := range list {
					all = append(all, e.run)
				}
				return all
			}
			todo := planFor(entries, tc.budget, now)
			if got := fmt.Sprint(numbers(todo.remove), numbers(todo.dropContent)); got != tc.want || !todo.next.After(now) {
				t.Errorf("removes and drops %s, want %s; next at %v", got, tc.want, todo.next)
			}
		})
	}
}
