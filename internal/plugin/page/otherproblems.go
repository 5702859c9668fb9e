package page

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const maxOtherProblems = 10

// otherProblems are those of requests and Jobs that no engine shows.
type otherProblems struct {
	Rows []problemRow
	More int
	// JobsUnread is true if the caller may not list them.
	JobsUnread bool
}

type problemRow struct {
	Kind, Namespace, Name, Age, Message string
	// Address is empty for a Job.
	Address string
	Badge   badge
	created time.Time
}

// listOtherProblems has the newest first.
func (s *Server) listOtherProblems(engines []*v1alpha1.RunEngine, chosen filter, now time.Time) (list otherProblems) {
	spokenFor := sets.New[types.UID]()
	for _, engine := range engines {
		spokenFor.Insert(problem.SpokenFor(engine)...)
	}
	add := func(kind, address string, object metav1.Object, problems problem.Problems) {
		first, created := problems.First(now), object.GetCreationTimestamp()
		row := problemRow{kind, object.GetNamespace(), object.GetName(), "", first.Message, address, badge{string(first.Cause.Word()), bad}, created.Time}
		if first.Cause != "" && !spokenFor.Has(object.GetUID()) && chosen.findsObject(object, kind, row.Badge.Word, row.Message) {
			row.Age = describe.Elapsed(&created, nil, now)
			list.Rows = append(list.Rows, row)
		}
	}
	requests, _ := s.requests.all() // The list of requests says why there are none.
	for _, request := range requests {
		add("Request", addressOf("request", keyOf(request)), request, problem.OfRequest(request))
	}
	jobs, state := s.jobs.all()
	for _, job := range jobs {
		add("Job", "", job, problem.OfJob(job))
	}
	list.JobsUnread = state.err != nil && !state.complete
	slices.SortFunc(list.Rows, func(a, b problemRow) int {
		return cmp.Or(b.created.Compare(a.created), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	list.More = max(len(list.Rows)-maxOtherProblems, 0)
	list.Rows = list.Rows[:len(list.Rows)-list.More]
	return list
}
