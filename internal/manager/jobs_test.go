package manager

import (
	"slices"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/runengine/runengine/api/v1alpha1"
)

func TestTheWatchOfJobsDropsOnlyOtherJobs(t *testing.T) {
	all := watch.NewFakeWithOptions(watch.FakeOptions{ChannelSize: 5})
	all.Add(&batchv1.Job{})
	all.Delete(&batchv1.Job{Spec: batchv1.JobSpec{ManagedBy: new("example.com/queue")}})
	all.Modify(&batchv1.Job{Spec: batchv1.JobSpec{ManagedBy: new(v1alpha1.JobManager)}})
	all.Action(watch.Bookmark, &batchv1.Job{})
	all.Error(&metav1.Status{})
	all.Stop()

	var got []watch.EventType
	for event := range onlyManaged(all).ResultChan() {
		got = append(got, event.Type)
	}
	if want := []watch.EventType{watch.Modified, watch.Bookmark, watch.Error}; !slices.Equal(got, want) {
		t.Errorf("it passes on %v, want %v", got, want)
	}
}
