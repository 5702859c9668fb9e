package isolate

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/internal/tools/pods"
	"github.com/runengine/runengine/internal/tools/tool"
)

func TestThePolicySelectsWhatTheSelectorDoesButTheRunsOwnPods(t *testing.T) {
	for _, written := range []string{"a=1", "a==1", "a!=1", "a", "!a", "a in (1,2)", "a notin (1,2)", "a=1,b!=2", "a="} {
		selector, err := labels.Parse(written)
		expect.NoError(t, err)
		policy, err := newPolicy(&tool.Env{UID: "own"}, pods.Selection{Selector: selector}, both)
		expect.NoError(t, err)
		translated, err := metav1.LabelSelectorAsSelector(&policy.Spec.PodSelector)
		expect.NoError(t, err)

		for _, pod := range []labels.Set{{}, {"a": ""}, {"a": "1"}, {"a": "3"}, {"a": "1", "b": "2"}, {"a": "1", v1alpha1.LabelEngineUID: "other"}} {
			expect.Equal(t, written+" selects "+pod.String(), translated.Matches(pod), selector.Matches(pod))
			own := labels.Merge(pod, labels.Set{v1alpha1.LabelEngineUID: "own"})
			expect.Equal(t, written+" selects "+own.String(), translated.Matches(own), false)
		}
	}
}
