package cli

import (
	"cmp"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// listing is what the list shows of an object, apart from its age.
type listing struct {
	namespace, name, run, phase, reason, problem, next, message string
}

// listEntry is a line of the list. It keeps the object only for --output.
type listEntry struct {
	listing
	uid    types.UID
	age    string
	object listable
}

func ageOf(object listable, now time.Time) string {
	return describe.Elapsed(new(object.GetCreationTimestamp()), nil, now)
}

func problemsOf(object listable) problem.Problems {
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

// listingOf names a request or a Job as kubectl takes it.
func listingOf(object listable, now time.Time) listing {
	first := problemsOf(object).First(now)
	l := listing{namespace: object.GetNamespace(), name: object.GetName(), problem: string(first.Cause.Word()), message: first.Message}
	switch object := object.(type) {
	case *v1alpha1.RunEngine:
		status := &object.Status
		l.run, l.phase, l.reason, l.next = fmt.Sprint(status.Run), string(status.Phase), string(status.Reason), describe.NextTick(status)
		l.message = cmp.Or(l.message, status.Message)
	case *v1alpha1.RunRequest:
		status := &object.Status
		l.name, l.phase, l.reason, l.message = "rq/"+l.name, string(status.Phase), string(status.Reason), cmp.Or(l.message, status.Message)
	case *batchv1.Job:
		l.name, l.reason = "job/"+l.name, string(first.Cause)
	}
	return l
}
