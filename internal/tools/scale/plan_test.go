package scale

import (
	"encoding/json"
	"fmt"
	"testing"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/internal/tools/tool"
	"github.com/runengine/runengine/internal/tools/workload"
)

func cart(t *testing.T, replicas int, n *note) *workload.Workload {
	t.Helper()
	encoded, err := json.Marshal(n)
	expect.NoError(t, err)
	meta := metav1.ObjectMeta{Name: "cart", UID: "cart", Annotations: map[string]string{annotation: string(encoded)}}
	return &workload.Workload{ObjectMeta: meta, Kind: workload.Deployment, Replicas: replicas}
}

func TestWhatANoteMeansForTheNextChange(t *testing.T) {
	by := func(engine, run, step string) *note {
		return &note{Engine: engine, Run: run, Workload: "cart", Changes: []change{{step, 3, 1}}}
	}
	copied, leftAlone := by("other", "1", "a"), by("other", "1", "a")
	copied.Workload, leftAlone.LeftAlone = "its owner", true

	for name, c := range map[string]struct {
		replicas int
		note     *note
		want     []change
		refusal  string
	}{
		"none":                              {replicas: 3, want: []change{{"b", 3, 0}}},
		"nothing to change":                 {replicas: 0, refusal: "has 0 replicas as it is"},
		"an earlier step's":                 {replicas: 1, note: by("own", "2", "a"), want: []change{{"a", 3, 1}, {"b", 1, 0}}},
		"this step's":                       {replicas: 1, note: by("own", "2", "b"), want: []change{{"b", 3, 0}}},
		"an earlier step's, overwritten":    {replicas: 5, note: by("own", "2", "a"), refusal: "scaled by someone else"},
		"an earlier step's, scaled back":    {replicas: 3, note: by("own", "2", "a"), want: []change{{"b", 3, 0}}},
		"an earlier run's":                  {replicas: 1, note: by("own", "1", "a"), want: []change{{"b", 3, 0}}},
		"an earlier run's, dealt with":      {replicas: 5, note: by("own", "1", "a"), want: []change{{"b", 5, 0}}},
		"another engine's":                  {replicas: 1, note: by("other", "2", "b"), refusal: "scale it back to 3 by hand"},
		"another engine's, dealt with":      {replicas: 5, note: by("other", "2", "b"), want: []change{{"b", 5, 0}}},
		"another engine's, left alone":      {replicas: 1, note: leftAlone, want: []change{{"b", 1, 0}}},
		"a copy of another workload's note": {replicas: 1, note: copied, want: []change{{"b", 1, 0}}},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := noteAfterScaling(cart(t, c.replicas, c.note), &tool.Env{UID: "own", Run: "2", Step: "b"}, 0)
			if c.refusal != "" {
				expect.Contains(t, "the refusal", fmt.Sprint(err), c.refusal)
				return
			}
			expect.NoError(t, err)
			expect.Equal(t, "the note", got, &note{Engine: "own", Run: "2", Workload: "cart", Changes: c.want})
		})
	}
}

func TestOnlyTheWorkloadsOwnAutoscalerIsInTheWay(t *testing.T) {
	for name, c := range map[string]struct {
		apiVersion, kind, name string
		least                  int32
		to                     int
		refused                bool
	}{
		"its own":              {"apps/v1", "Deployment", "cart", 1, 1, true},
		"its own, paused at 0": {"apps/v1", "Deployment", "cart", 1, 0, false},
		"one that wakes it":    {"apps/v1", "Deployment", "cart", 0, 0, true},
		"another name":         {"apps/v1", "Deployment", "web", 1, 1, false},
		"another kind":         {"apps/v1", "StatefulSet", "cart", 1, 1, false},
		"another group":        {"example.com/v1", "Deployment", "cart", 1, 1, false},
	} {
		spec := autoscalingv2.HorizontalPodAutoscalerSpec{
			ScaleTargetRef: autoscalingv2.CrossVersionObjectReference{APIVersion: c.apiVersion, Kind: c.kind, Name: c.name}, MinReplicas: &c.least,
		}
		err := checkAutoscalers(cart(t, 3, nil), c.to, []autoscalingv2.HorizontalPodAutoscaler{{Spec: spec}})
		expect.Equal(t, name+" is refused", err != nil, c.refused)
	}
}
