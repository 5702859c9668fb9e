package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/internal/model/text"
)

// Freeze is one that is in force.
type Freeze struct {
	*v1alpha1.FreezeHolder
	// Object is nil if only a run that it holds tells of it.
	Object *v1alpha1.RunFreeze
	// Held counts the runs that name it.
	Held int
}

// FreezesInForce adds to those that were read the ones that the holders name. A freeze for all namespaces is where few may read it.
// read says whether a namespace's have been.
func FreezesInForce(freezes []*v1alpha1.RunFreeze, holders []*v1alpha1.FreezeHolder, read func(namespace string) bool, now time.Time) (all []Freeze) {
	for _, object := range freezes {
		if holder := freeze.InForce(object, now); holder != nil {
			all = append(all, Freeze{FreezeHolder: holder, Object: object})
		}
	}
	for _, holder := range holders {
		if i := slices.IndexFunc(all, func(f Freeze) bool { return f.Namespace == holder.Namespace && f.Name == holder.Name }); i >= 0 {
			all[i].Held++
		} else if !read(holder.Namespace) {
			all = append(all, Freeze{FreezeHolder: holder, Held: 1})
		}
	}
	slices.SortFunc(all, func(a, b Freeze) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return all
}

func (f Freeze) String() string {
	held := "new runs"
	if f.Object != nil && f.Object.Spec.Selector != nil {
		held += " with " + metav1.FormatLabelSelector(f.Object.Spec.Selector)
	}
	if f.Object != nil && len(f.Object.Spec.Except) > 0 {
		held += " (not those of " + text.List(f.Object.Spec.Except, 5) + ")"
	}
	return freeze.Describe(f.FreezeHolder, held)
}

// HowToLift follows the freeze's description.
func (f Freeze) HowToLift() string {
	return "To lift it" + f.withLaterWindows() + ": " + thawCommand(f.FreezeHolder)
}

// withLaterWindows keeps a thaw for this weekend from deleting all weekends unnoticed. A holder with an end may be a window.
func (f Freeze) withLaterWindows() string {
	if f.Object == nil {
		return text.OnlyIf(f.Until != nil, ", and any later windows of it")
	}
	return text.OnlyIf(f.Object.Spec.Window != nil, ", and all its later windows")
}

func thawCommand(holder *v1alpha1.FreezeHolder) string {
	return fmt.Sprintf("kubectl runengine thaw %s -n %s", holder.Name, holder.Namespace)
}

// FreezeReach is what a new freeze meets among the engines that there are.
type FreezeReach struct {
	Freeze            *v1alpha1.RunFreeze
	covered           int
	started, excepted []string
	// stopFirst is the command for the first of those that have started.
	stopFirst string
}

// Add is for each engine of the freeze's namespaces.
func (r *FreezeReach) Add(engine *v1alpha1.RunEngine) {
	for _, entry := range r.Freeze.Spec.Except {
		if freeze.Excepts(entry, engine) {
			r.excepted = append(r.excepted, entry)
		}
	}
	if !freeze.Covers(r.Freeze, engine) {
		return
	}
	r.covered++
	if !engine.Status.Phase.Final() && (enginestate.HadPod(&engine.Status) || !enginestate.HasStatus(engine) && enginestate.HasFinalizer(engine)) {
		r.started = append(r.started, engine.Namespace+"/"+engine.Name)
		r.stopFirst = cmp.Or(r.stopFirst, CommandFor("stop", engine))
	}
}

// Warnings are about what whoever freezes may not expect.
func (r *FreezeReach) Warnings() (warnings []string) {
	if len(r.started) > 0 {
		// stop --all would also end the runs that are held or excepted, and pause every schedule.
		warnings = append(warnings, fmt.Sprintf("A freeze ends nothing, and %s had started before it: %s. To end one: %s", Count(len(r.started), "run"), text.List(r.started, 5), r.stopFirst))
	}
	if r.covered == 0 && r.Freeze.Spec.Selector != nil {
		warnings = append(warnings, "No engine has those labels now.")
	}
	if unknown := slices.DeleteFunc(slices.Clone(r.Freeze.Spec.Except), func(entry string) bool { return slices.Contains(r.excepted, entry) }); len(unknown) > 0 {
		warnings = append(warnings, "No engine or series has these names now: "+strings.Join(unknown, ", ")+".")
	}
	return warnings
}

// adviceOnFreeze is nil unless one holds the run.
func adviceOnFreeze(engine *v1alpha1.RunEngine) []Advice {
	holder := enginestate.Frozen(&engine.Status)
	if holder == nil {
		return nil
	}
	lines := []Advice{{"It goes on by itself after the freeze. To lift that now" + Freeze{FreezeHolder: holder}.withLaterWindows(), thawCommand(holder)}}
	if holder.Problem != "" {
		lines = []Advice{{"Correct the freeze", fmt.Sprintf("kubectl edit rf %s -n %s", holder.Name, holder.Namespace)}}
	}
	return append(lines, adviceToStop("Give up", engine))
}
