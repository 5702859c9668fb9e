package describe

import (
	"cmp"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/model/text"
)

// Object is an engine, a request, a lock or a Job.
type Object interface {
	metav1.Object
	runtime.Object
}

// Listing is what the list shows of an object.
type Listing struct {
	Namespace, Name, Run, Phase, Reason, Step, Problem, Next, Message string
	Created                                                           metav1.Time
}

// ProblemsOf has none for a lock.
func ProblemsOf(object Object) problem.Problems {
	switch object := object.(type) {
	case *v1alpha1.RunEngine:
		return problem.OfEngine(object)
	case *v1alpha1.RunRequest:
		return problem.OfRequest(object)
	case *batchv1.Job:
		return problem.OfJob(object)
	}
	return nil
}

// ListingOf names a request or a Job as kubectl takes it.
func ListingOf(object Object, now time.Time) Listing {
	first := ProblemsOf(object).First(now)
	l := Listing{Namespace: object.GetNamespace(), Name: object.GetName(), Created: object.GetCreationTimestamp(), Problem: string(first.Cause.Word()), Message: first.Message}
	switch object := object.(type) {
	case *v1alpha1.RunEngine:
		status := &object.Status
		l.Run, l.Phase, l.Reason, l.Next = fmt.Sprint(status.Run), string(status.Phase), string(status.Reason), NextTick(status)
		l.Step, l.Message = StepUnderWay(status), cmp.Or(l.Message, status.Message)
	case *v1alpha1.RunRequest:
		status := &object.Status
		l.Name, l.Phase, l.Reason, l.Message = "rq/"+l.Name, string(status.Phase), string(status.Reason), cmp.Or(l.Message, status.Message)
	case *batchv1.Job:
		l.Name, l.Reason = "job/"+l.Name, string(first.Cause)
	}
	return l
}

// ListedRun is a run of the history, with what its record adds.
type ListedRun struct {
	v1alpha1.PastRun `json:",inline"`
	// Namespace and Series are set in a list of all runs.
	Namespace       string                    `json:"namespace,omitempty"`
	Series          string                    `json:"series,omitempty"`
	Engine          string                    `json:"engine,omitempty"`
	Trigger         v1alpha1.Trigger          `json:"trigger,omitempty"`
	RequestedWith   string                    `json:"requestedWith,omitempty"`
	RequestedBy     string                    `json:"requestedBy,omitempty"`
	ApprovedBy      []string                  `json:"approvedBy,omitempty"`
	Parameters      map[string]string         `json:"parameters,omitempty"`
	Acknowledgement *v1alpha1.Acknowledgement `json:"acknowledgement,omitempty"`
	Record          string                    `json:"record,omitempty"`
	// Step is the last that it has come to, and StepAttempts is how many that has had, where the status or the record still says.
	Step         string `json:"step,omitempty"`
	StepAttempts int32  `json:"stepAttempts,omitempty"`
	// Workers counts them by how they did, where the status or the record still says.
	Workers   string    `json:"workers,omitempty"`
	EngineUID types.UID `json:"-"`
	// OfOtherEngine is true if the name that was asked for and the run's number do not find the run. Its record does.
	OfOtherEngine bool `json:"-"`
	// Summary is that record without its logs and files.
	Summary *v1alpha1.RunRecord `json:"-"`
}

// TakeOccasion takes who has asked by an edit, or else the request, which may be nil.
func (r *ListedRun) TakeOccasion(editor string, request *v1alpha1.ServedRequest, parameters map[string]string) {
	served := ptr.Deref(request, v1alpha1.ServedRequest{})
	r.RequestedBy, r.ApprovedBy, r.Parameters = cmp.Or(served.RequestedBy, editor), nil, parameters
	for _, approval := range served.Approvals {
		r.ApprovedBy = append(r.ApprovedBy, approval.By)
	}
}

// EndedBadly reports whether the run has failed, or left something.
func (r *ListedRun) EndedBadly() bool {
	return r.Phase == v1alpha1.PhaseFailed || r.LeftBehind != ""
}

// Gap says which runs of a series a list lacks.
func Gap(gap record.Gap) string {
	lacks := "has as many records as it keeps, so it may lack runs"
	if gap.Certain {
		lacks = "has no records, or none any more, of some runs"
	}
	return fmt.Sprintf("%s/%s %s from before %s.", gap.Series.Namespace, gap.Series.Name, lacks, text.Time(gap.Before))
}

// TakeProgress is for a status that is about this run.
func (r *ListedRun) TakeProgress(status *v1alpha1.RunEngineStatus) {
	r.Step, r.StepAttempts, r.Workers = status.Step, enginestate.PresentStep(status).Attempts, ProgressOf(status).Counts
}
