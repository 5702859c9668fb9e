// Package cleanup finds what a run made, removes it, and confirms that it is gone.
// What to remove, and when, is the caller's to decide.
package cleanup

import (
	"context"
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/apicall"
)

// Query selects the objects of an engine's run.
type Query struct {
	Namespace string
	EngineUID types.UID
}

// Inventory is what exists of a run.
type Inventory struct {
	Jobs []*batchv1.Job
	// Pods has the pods with the run's label, and those of Jobs whatever their labels.
	Pods []*corev1.Pod
	// Others has the objects that AddKind found.
	Others []*metav1.PartialObjectMetadata
}

// Find lists a run's objects. Only with a reader that bypasses caches does an
// empty result confirm that they are gone.
func Find(ctx context.Context, reader client.Reader, query Query) (Inventory, error) {
	var found Inventory
	// Pods come first. A pod that is dead here has made all the Jobs it will ever
	// make, so the next list has them.
	var pods corev1.PodList
	if err := query.list(ctx, reader, &pods, query.label()); err != nil {
		return Inventory{}, fmt.Errorf("listing the run's pods: %w", err)
	}
	for i := range pods.Items {
		found.Pods = append(found.Pods, &pods.Items[i])
	}
	var jobs batchv1.JobList
	if err := query.list(ctx, reader, &jobs, query.label()); err != nil {
		return Inventory{}, fmt.Errorf("listing the run's Jobs: %w", err)
	}
	for i := range jobs.Items {
		job := &jobs.Items[i]
		found.Jobs = append(found.Jobs, job)
		selector, err := metav1.LabelSelectorAsSelector(job.Spec.Selector)
		if err != nil {
			return Inventory{}, fmt.Errorf("reading the selector of Job %s: %w", job.Name, err)
		}
		var selected corev1.PodList
		if err := query.list(ctx, reader, &selected, client.MatchingLabelsSelector{Selector: selector}); err != nil {
			return Inventory{}, fmt.Errorf("listing the pods of Job %s: %w", job.Name, err)
		}
		found.addPodsOf(job, selected.Items)
	}
	return found, nil
}

// JobFinder has the runs that end together share one list, since that costs the API server a look at every Job of the namespace.
// The zero value is usable.
type JobFinder struct {
	batches apicall.Batches[string, []batchv1.Job]
}

// Any reports whether the run has a Job.
func (f *JobFinder) Any(ctx context.Context, reader client.Reader, query Query) (bool, error) {
	jobs, err := f.batches.Read(ctx, query.Namespace, string(query.EngineUID), func(engines []string) ([]batchv1.Job, error) {
		ofAny, err := labels.NewRequirement(v1alpha1.LabelEngineUID, selection.In, engines)
		if err != nil {
			return nil, err
		}
		var jobs batchv1.JobList
		err = query.list(ctx, reader, &jobs, client.MatchingLabelsSelector{Selector: labels.NewSelector().Add(*ofAny)})
		return jobs.Items, err
	})
	if err != nil {
		return false, fmt.Errorf("listing the run's Jobs: %w", err)
	}
	return slices.ContainsFunc(jobs, func(job batchv1.Job) bool { return job.Labels[v1alpha1.LabelEngineUID] == string(query.EngineUID) }), nil
}

// AddKind adds the run's objects of one more kind. It reads only their metadata.
func (in *Inventory) AddKind(ctx context.Context, reader client.Reader, query Query, kind schema.GroupVersionKind) error {
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
	if err := query.list(ctx, reader, &list, query.label()); err != nil {
		return err
	}
	for i := range list.Items {
		list.Items[i].SetGroupVersionKind(kind)
		in.Others = append(in.Others, &list.Items[i])
	}
	return nil
}

func (q Query) list(ctx context.Context, reader client.Reader, into client.ObjectList, selector client.ListOption) error {
	return apicall.Idempotent(ctx, func() error { return reader.List(ctx, into, client.InNamespace(q.Namespace), selector) })
}

func (q Query) label() client.MatchingLabels {
	return client.MatchingLabels{v1alpha1.LabelEngineUID: string(q.EngineUID)}
}

// addPodsOf checks the owner too, as a Job's own selector may match pods of others.
func (in *Inventory) addPodsOf(owner metav1.Object, candidates []corev1.Pod) {
	fresh := map[types.UID]bool{}
	var pods []*corev1.Pod
	for i := range candidates {
		if pod := &candidates[i]; metav1.IsControlledBy(pod, owner) {
			fresh[pod.UID] = true
			pods = append(pods, pod)
		}
	}
	in.Pods = append(slices.DeleteFunc(in.Pods, func(pod *corev1.Pod) bool { return fresh[pod.UID] }), pods...)
}

// JobFinished reports whether the Job will make no more pods.
func JobFinished(job *batchv1.Job) bool {
	return slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return (c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed) && c.Status == corev1.ConditionTrue
	})
}
