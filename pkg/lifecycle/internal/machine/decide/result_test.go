package decide

import (
	"slices"
	"testing"
	"time"
)

func TestAListStopsAtItsFirstEntryThatIsNotDone(t *testing.T) {
	var asked []string
	once := func(name string, first Result) Entry {
		return func(View) Result {
			asked = append(asked, name)
			if slices.Index(asked, name) < len(asked)-1 {
				return Result{}
			}
			return first
		}
	}
	soon := time.Unix(1, 0)
	got := View{}.Consult(once("a", Result{}.AskAgainAt(soon)), once("b", Result{State: StartsOver}), once("c", WaitAs("Why", "for c")), once("d", Result{}))
	if !slices.Equal(asked, []string{"a", "b", "a", "b", "c"}) || got.Message != "for c" || !slices.Contains(got.WakeTimes, soon) {
		t.Errorf("asked %v, and got %+v", asked, got)
	}
}
