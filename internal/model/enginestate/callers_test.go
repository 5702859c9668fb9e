package enginestate

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestANameCountsOnlyForTheWriteThatItCameWith(t *testing.T) {
	for _, row := range []struct {
		trigger v1alpha1.Trigger
		asked   string
		want    string
	}{
		{v1alpha1.TriggerRestart, "uid/6/team/ann", "team/ann"},
		{v1alpha1.TriggerContinue, "uid/6/ann", "ann"},
		{v1alpha1.TriggerRestart, "uid/4/ann", ""},
		{v1alpha1.TriggerRestart, "uid/7/ann", ""},
		{v1alpha1.TriggerRestart, "original/6/ann", ""},
		{v1alpha1.TriggerRunID, "uid/7/ann", "ann"},
		{v1alpha1.TriggerResume, "uid/7/ann", "ann"},
		{v1alpha1.TriggerResume, "uid/6/ann", ""},
		{v1alpha1.TriggerSchedule, "uid/7/ann", ""},
		{v1alpha1.TriggerCreation, "uid/7/ann", "bob"},
	} {
		engine := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{
			UID: "uid", Generation: 7, Annotations: map[string]string{v1alpha1.AnnotationAskedBy: row.asked, v1alpha1.AnnotationCreatedBy: "bob"},
		}}
		expect.Equal(t, string(row.trigger)+" with "+row.asked, Asker(engine, row.trigger), row.want)
	}
}

func TestAnEditNamesItsRunOnlyIfNothingElseCanBeTheCause(t *testing.T) {
	for _, trigger := range []v1alpha1.Trigger{v1alpha1.TriggerSpecChange, v1alpha1.TriggerCorrection} {
		engine := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{UID: "uid", Generation: 7, Annotations: map[string]string{v1alpha1.AnnotationAskedBy: "uid/7/ann"}}}
		for observed, want := range map[int64]string{5: "", 6: "ann", 7: ""} {
			engine.Status.ObservedGeneration = observed
			expect.Equal(t, fmt.Sprint(trigger, " after generation ", observed), Asker(engine, trigger), want)
		}
		engine.Status.ObservedGeneration, engine.Spec.PodTemplateRef = 6, &v1alpha1.PodTemplateReference{Name: "shared"}
		expect.Equal(t, "with a PodTemplate", Asker(engine, trigger), "")
	}
}

func TestACopyNeverHasItsOriginalsCreator(t *testing.T) {
	for origin, want := range map[string]string{"work/uid": "bob", "work/original": "", "other/original": "", "": ""} {
		object := &metav1.ObjectMeta{Name: "work", UID: "uid", Annotations: map[string]string{v1alpha1.AnnotationOrigin: origin, v1alpha1.AnnotationCreatedBy: "bob"}}
		expect.Equal(t, "from "+origin, Creator(object), want)
		NoteOrigin(object)
		expect.Equal(t, "with an origin of its own, from "+origin, Creator(object), want)
	}
}
