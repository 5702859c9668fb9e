package cleanup

import (
	"slices"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/podstatus"
)

func TestFindTakesOnlyTheRunsObjects(t *testing.T) {
	meta := func(namespace, name, engine string, owner types.UID) metav1.ObjectMeta {
		m := metav1.ObjectMeta{Namespace: namespace, Name: name, UID: types.UID(name), Labels: map[string]string{"app": "load"}}
		if engine != "" {
			m.Labels[v1alpha1.LabelEngineUID] = engine
		}
		if owner != "" {
			m.OwnerReferences = []metav1.OwnerReference{{UID: owner, Controller: new(true)}}
		}
		return m
	}
	reader := fake.NewClientBuilder().WithObjects(
		&batchv1.Job{
			ObjectMeta: meta("shop", "job", "ours", ""),
			Spec:       batchv1.JobSpec{Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": "load"}}},
		},
		&corev1.Pod{ObjectMeta: meta("shop", "labelled", "ours", "")},
		&corev1.Pod{ObjectMeta: meta("shop", "of-job", "", "job")},
		&corev1.Pod{ObjectMeta: meta("shop", "of-job-labelled", "ours", "job")},
		&corev1.Pod{ObjectMeta: meta("shop", "merely-selected", "", "")},
		&corev1.Pod{ObjectMeta: meta("shop", "other-engine", "theirs", "")},
		&corev1.Pod{ObjectMeta: meta("bank", "other-namespace", "ours", "")},
	).Build()

	found, err := Find(t.Context(), reader, Query{Namespace: "shop", EngineUID: "ours"})
	if err != nil {
		t.Fatal(err)
	}
	var pods []string
	for _, pod := range found.Pods {
		pods = append(pods, pod.Name)
	}
	if want := []string{"labelled", "of-job", "of-job-labelled"}; !slices.Equal(pods, want) || len(found.Jobs) != 1 {
		t.Errorf("got pods %v and %d Jobs, want %v and 1", pods, len(found.Jobs), want)
	}
}

func TestGracePeriodIsNeverZero(t *testing.T) {
	for _, tc := range []struct {
		own, override *int64
		want          int64
	}{
		{nil, nil, 30},
		{new(int64(5)), nil, 5},
		{new(int64(0)), nil, 1},
		{new(int64(5)), new(int64(60)), 60},
		{new(int64(5)), new(int64(0)), 1},
	} {
		if got := podstatus.GracePeriod(&corev1.Pod{Spec: corev1.PodSpec{TerminationGracePeriodSeconds: tc.own}}, tc.override); got != tc.want {
			t.Errorf("got %d, want %d", got, tc.want)
		}
	}
}
