package integration

import (
	"flag"
	"maps"
	"path/filepath"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/lifecycle"
)

var recordAs = flag.String("record", "", "write what this version stores into testdata/stored/`NAME`")

// A moment is a state that an upgrade can find an engine in. reach brings it about, for
// recording. carryOn says how a manager must go on from any version's record of it.
type moment struct {
	reach   func(*world) *engine
	carryOn func(*engine)
}

func staysAsItIs(e *engine) {
	restored := *e.Status.DeepCopy()
	e.w.settle()
	e.await("the condition Ready", func(s v1alpha1.RunEngineStatus) bool {
		return enginestate.Condition(&s, v1alpha1.ConditionReady).Type != ""
	})
	e.await("its origin", func(v1alpha1.RunEngineStatus) bool { return enginestate.HasOrigin(e.RunEngine) })
	written := filter(e.w.work(e.w.manager.allCalls()), func(r call) bool { return writes(r) && r.resource != "runmarkers" })
	if len(written) > 3 {
		e.w.t.Errorf("want its origin and two statuses at most, besides markers:\n%s", lines(written))
	}
	expect.Equal(e.w.t, "the status, but for what later releases add", asFirstReleased(e.Status), asFirstReleased(restored))
	for _, written := range e.w.journal.all() {
		if pod, ok := written.object.(*corev1.Pod); ok && pod.Name != e.Status.PodName {
			e.w.t.Errorf("pod %s was created", pod.Name)
		}
	}
}

func (w *world) giveHelperImage() {
	w.manager.whileDown(func() { w.manager.options = lifecycle.Options{HelperImage: image, Namespaces: []string{w.namespace}} })
}

func asFirstReleased(s v1alpha1.RunEngineStatus) v1alpha1.RunEngineStatus {
	s = *s.DeepCopy()
	meta.RemoveStatusCondition(&s.Conditions, v1alpha1.ConditionReady)
	s.Inputs.EmptyFields, s.Rerun.EmptyFields, s.Once.CaughtUp = "", "", false
	if enginestate.Unclean(&s) {
		// A later release may have other advice.
		s.Message = ""
		for i := range s.Conditions {
			s.Conditions[i].Message = ""
		}
	}
	return s
}

// A released record is never rewritten. When the stored form changes, add one with -record.
func TestStoredEnginesCarryOnWithoutARerun(t *testing.T) {
	t.Parallel()
	all := maps.Clone(moments)
	maps.Copy(all, momentsOfDoubt)
	maps.Copy(all, momentsOfContinuing)
	for name, m := range all {
		if *recordAs != "" {
			t.Run(name, func(t *testing.T) {
				w := newWorld(t)
				e := m.reach(w)
				w.manager.whileDown(func() { e.backUp(filepath.Join("testdata", "stored", *recordAs, name+".yaml")) })
			})
			continue
		}
		paths, err := filepath.Glob(filepath.Join("testdata", "stored", "*", name+".yaml"))
		if len(paths) == 0 {
			t.Errorf("no record of %s: %v", name, err)
		}
		for _, path := range paths {
			t.Run(filepath.Base(filepath.Dir(path))+"/"+name, func(t *testing.T) {
				w := newWorld(t)
				var e *engine
				w.manager.whileDown(func() { e = w.restore(path); w.openSinksOf(e) })
				m.carryOn(e)
			})
		}
	}
}
