package record

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestWithinASecondOnlyOneEnginesRecordsGoByTheirRuns(t *testing.T) {
	of := func(engine, run, version string) metav1.Object {
		return &metav1.ObjectMeta{ResourceVersion: version, Labels: map[string]string{v1alpha1.LabelRecordOf: engine, v1alpha1.LabelRun: run}}
	}
	expect.Equal(t, "of one engine", CompareInSeries(of("a", "6", "10"), of("a", "2", "20")), 1)
	expect.Equal(t, "of two", CompareInSeries(of("a", "6", "10"), of("b", "2", "20")), -1)
}
