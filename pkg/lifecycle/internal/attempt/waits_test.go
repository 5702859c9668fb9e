package attempt_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	pt "github.com/runengine/runengine/internal/testing/podtest"
)

func TestALostNodeIsNamedOnceItIgnoresTheDeletionOfAPodThatWasNotReady(t *testing.T) {
	sc := migrating(t).Pod(pt.Readiness(pt.At(1)))
	sc.At(300).Pod(pt.Condition(corev1.DisruptionTarget, corev1.ConditionTrue, "DeletionByTaintManager", 300), pt.Deleted(330)).Pass()
	sc.Says("it has not stopped yet")
	sc.At(360).Pass()
	sc.Says("on node node-1 (its node has stopped reporting)")
}
