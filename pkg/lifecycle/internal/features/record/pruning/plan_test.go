package pruning

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/internal/model/record"
)

func TestWhatIsPruned(t *testing.T) {
	now := time.Unix(1000, 0)
	eachItsOwnEngine := func(runs []*entry) {
		for _, e := range runs {
			e.Keep, e.engine, e.engineUID = 2, "task-"+e.key.Name, types.UID(e.key.Name)
		}
	}
	for name, tc := range map[string]struct {
		budget int64
		// change gets the runs 1 to 4 of an engine, each of 10 bytes with 8 of logs.
		change func(runs []*entry)
		want   string
	}{
		"nothing":                                   {40, func([]*entry) {}, "[] []"},
		"the newest record's count":                 {40, func(r []*entry) { r[3].Keep = 2 }, "[2 1] []"},
		"not another series'":                       {40, func(r []*entry) { r[3].Keep, r[3].series = 1, "other" }, "[] []"},
		"not by another engine's lower keep":        {40, func(r []*entry) { r[3].Keep, r[3].engineUID = 1, "other" }, "[] []"},
		"only its own by that":                      {40, func(r []*entry) { r[3].Keep, r[3].engineUID, r[2].engineUID = 1, "other", "other" }, "[3] []"},
		"across the engines of a series":            {40, eachItsOwnEngine, "[2 1] []"},
		"not once a later engine keeps more":        {40, func(r []*entry) { eachItsOwnEngine(r); r[3].Keep = 3 }, "[1] []"},
		"not an engine's with approval":             {40, func(r []*entry) { eachItsOwnEngine(r); r[0].series, r[0].engine, r[0].Unshared = "", "task", true }, "[2] []"},
		"one from before series, for its namesakes": {40, func(r []*entry) { r[3].Keep, r[0].series = 3, "" }, "[1] []"},
		"and for no other engine":                   {40, func(r []*entry) { eachItsOwnEngine(r); r[0].series, r[0].engine = "", "task" }, "[2] []"},
		"not the latest failure by count":           {40, func(r []*entry) { r[3].Keep, r[0].Failed, r[1].Failed = 1, true, true }, "[3 1] []"},
		"not for runs that had no pod":              {40, func(r []*entry) { eachItsOwnEngine(r); r[1].Podless, r[2].Podless, r[3].Podless = true, true, true }, "[2] []"},
		"not the latest failure for one that had no pod": {40, func(r []*entry) {
			r[2].Keep, r[3].Keep, r[0].Failed, r[3].Failed, r[3].Podless = 1, 1, true, true, true
		}, "[2] []"},
		"nor for the budget": {16, func(r []*entry) { r[0].Failed = true }, "[] [2 3 4]"},
		"but by age":         {40, func(r []*entry) { r[0].Failed, r[0].Expires = true, now }, "[1] []"},
		"or if failures would fill the budget": {30, func(r []*entry) {
			for _, e := range r {
				e.series, e.Failed = e.key.Name, true
			}
		}, "[] [1 2 3]"},
		"from the namespace that uses most": {30, func(r []*entry) { r[0].key.Namespace = "modest" }, "[] [2 3]"},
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
				e := &entry{key: types.NamespacedName{Name: fmt.Sprint(run + 1)}, series: "task", engine: "task", position: record.Position{Run: run + 1}}
				e.Terms = record.Terms{Keep: 30, Expires: now.Add(time.Hour), Sealed: true, Bytes: 10, ContentBytes: 8}
				entries[e.key], runs = e, append(runs, e)
			}
			tc.change(runs)
			numbers := func(list []*entry) (all []int32) {
				for _, e := range list {
					all = append(all, e.position.Run)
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
