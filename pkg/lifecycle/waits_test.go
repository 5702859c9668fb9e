package lifecycle

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func TestAPodThatItsNodeNeverStartsIsRetried(t *testing.T) {
	sc := newScene(t)
	sc.pass()
	sc.at(6).pod(pt.Waiting("runner", "ContainerCreating", "")).expect("Initialized/PodPending")
	sc.at(59).expect("")
	sc.at(60).expect("Initialized/PodPending")
	sc.says(`Pod check "idle" ends this attempt at 2026-01-01T00:31:00Z.`)
	sc.at(1860).pass()
	sc.says("node node-1 is neither pulling an image nor starting a container for it")
	sc.dieUnstarted().pass()
	sc.gone().expect("Initialized/BackingOff")
}

func TestALostNodeIsNamedOnceItIgnoresTheDeletionOfAPodThatWasNotReady(t *testing.T) {
	sc := migrating(t).pod(pt.Readiness(pt.At(1)))
	sc.at(300).pod(pt.Condition(corev1.DisruptionTarget, corev1.ConditionTrue, "DeletionByTaintManager", 300), pt.Deleted(330)).pass()
	sc.says("it has not stopped yet")
	sc.at(360).pass()
	sc.says("on node node-1 (its node has stopped reporting)")
}
