package fromjob

import (
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
)

func TestAJobsEngineAndItsCopyAreOfTheJobsSeries(t *testing.T) {
	nightly := JobOf(&batchv1.CronJob{ObjectMeta: metav1.ObjectMeta{Name: "nightly"}}).OwnerReferences
	foreign := []metav1.OwnerReference{{APIVersion: "example.com/v1", Kind: "CronJob", Name: "nightly"}}
	for name, tc := range map[string]struct {
		generateName, annotation string
		owners                   []metav1.OwnerReference
		series                   string
		guessed, once            bool
	}{
		"a name":                {annotation: "runID: a", series: "job", once: true},
		"a generated name":      {annotation: "runID: a", generateName: "hook-", series: "hook", guessed: true, once: true},
		"a series of its own":   {annotation: "{runID: a, series: orders}", generateName: "hook-", series: "orders", once: true},
		"a CronJob":             {annotation: "runID: a", generateName: "manual-", owners: nightly, series: "nightly"},
		"a CronJob with once":   {annotation: "{runID: a, once: true}", owners: nightly, series: "nightly", once: true},
		"a CronJob in a series": {annotation: "series: orders", owners: nightly, series: "orders"},
		"another kind of owner": {owners: foreign, series: "job"},
	} {
		t.Run(name, func(t *testing.T) {
			job := written(t, "", "")
			job.Name, job.GenerateName, job.OwnerReferences = "job", tc.generateName, tc.owners
			job.Annotations = map[string]string{v1alpha1.AnnotationSpec: tc.annotation}
			managed, _, err := Managed(job)
			copied, differences := mustCopy(t, job)
			if err != nil || len(differences) > 0 {
				t.Fatalf("it gives %v and %q", err, differences)
			}
			for engineName, spec := range map[string]v1alpha1.RunEngineSpec{job.Name: managed, "copy": copied} {
				engine := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Name: engineName}, Spec: spec}
				JoinSeries(engine, job)
				if series, guessed, once := enginestate.Series(engine), enginestate.SeriesIsGuessed(engine), enginestate.Once(&spec); series != tc.series || guessed != tc.guessed || once != tc.once {
					t.Errorf("engine %s has the series %q, guessed is %t, and once is %t", engineName, series, guessed, once)
				}
			}
		})
	}
}

func TestTheManagersNoteIsNoTypoAndIsNotCopied(t *testing.T) {
	job := written(t, "", "")
	job.Annotations = map[string]string{v1alpha1.AnnotationOrigin: "job/1"}
	if _, _, err := Managed(job); err != nil {
		t.Error(err)
	}
	if _, differences := mustCopy(t, job); len(differences) > 0 {
		t.Errorf("a copy has the differences %q", differences)
	}
}
