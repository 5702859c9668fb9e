package page

import (
	"cmp"
	"context"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const (
	// maxRequests keeps a flood of requests from pushing the engines off the screen, and bounds the questions about rights.
	maxRequests   = 10
	maxRejections = 5
)

type requestRow struct {
	Name, Address, Engine, By, Age, Reason, Message string
	State                                           badge
	Values, Continues, Answers                      []string
	Buttons                                         buttons
}

func isForApprovers(request *v1alpha1.RunRequest) bool {
	return request.Status.Phase == v1alpha1.RequestAwaitingApproval || len(request.Spec.Approvals) > 0
}

// waitingRequests are oldest first.
func (s *Server) waitingRequests(wanted func(*v1alpha1.RunRequest) bool) ([]*v1alpha1.RunRequest, mirrorState) {
	requests, state := s.requests.all()
	requests = slices.DeleteFunc(requests, func(r *v1alpha1.RunRequest) bool { return !wanted(r) || cluster.TakesNoAnswer(r) != nil })
	slices.SortFunc(requests, byArrival)
	return requests, state
}

func byArrival(a, b *v1alpha1.RunRequest) int {
	return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Status.Arrival, b.Status.Arrival), cmp.Compare(a.UID, b.UID))
}

func (s *Server) listRequests(ctx context.Context, now time.Time, wanted func(*v1alpha1.RunRequest) bool) shortList[requestRow] {
	requests, state := s.waitingRequests(wanted)
	switch {
	case apierrors.IsForbidden(state.err):
		return shortList[requestRow]{Hidden: true}
	case state.err != nil && !state.complete:
		return shortList[requestRow]{Problem: describe.Sentence(cluster.ExplainRequestErr(state.err))}
	}
	list := shortList[requestRow]{More: max(len(requests)-maxRequests, 0), Loading: !state.complete, Scope: state.namespace}
	for _, request := range requests[:len(requests)-list.More] {
		list.Rows = append(list.Rows, s.requestRow(ctx, request, now))
	}
	return list
}

// listRejections has an engine's, the latest first. sinceRun is true if one has come after its last run began.
func (s *Server) listRejections(ctx context.Context, engine *v1alpha1.RunEngine, now time.Time) (list shortList[requestRow], sinceRun bool) {
	requests, _ := s.requests.all() // The list of those that wait says why there are none.
	requests = slices.DeleteFunc(requests, func(r *v1alpha1.RunRequest) bool {
		return r.Namespace != engine.Namespace || r.Spec.Engine != engine.Name || r.Status.Phase != v1alpha1.RequestRejected || r.Status.FinishTime == nil
	})
	slices.SortFunc(requests, func(a, b *v1alpha1.RunRequest) int {
		return cmp.Or(b.Status.FinishTime.Compare(a.Status.FinishTime.Time), byArrival(b, a))
	})
	list.More = max(len(requests)-maxRejections, 0)
	for _, request := range requests[:len(requests)-list.More] {
		list.Rows = append(list.Rows, s.requestRow(ctx, request, now))
	}
	return list, len(requests) > 0 && !requests[0].Status.FinishTime.Before(engine.Status.StartTime)
}

var requestTones = map[v1alpha1.RequestPhase]tone{
	v1alpha1.RequestCompleted: good, v1alpha1.RequestFailed: bad, v1alpha1.RequestRejected: bad, v1alpha1.RequestStopped: warning, v1alpha1.RequestAwaitingApproval: warning,
}

func (s *Server) requestRow(ctx context.Context, request *v1alpha1.RunRequest, now time.Time) requestRow {
	engine, status := types.NamespacedName{Namespace: request.Namespace, Name: request.Spec.Engine}, &request.Status
	row := requestRow{
		Name: request.Name, Address: addressOf("request", keyOf(request)), Engine: engine.String(), By: request.Spec.RequestedBy,
		Age: describe.Elapsed(&request.CreationTimestamp, nil, now), Reason: request.Spec.Reason, Message: s.Connection.InCommands(status.Message),
		State:  badge{string(status.Phase), cmp.Or(requestTones[status.Phase], busy)},
		Values: describe.ValueRows(request.Spec.Parameters), Continues: describe.ContinuesRows(request.Spec.Continue), Buttons: s.requestButtons(ctx, request),
	}
	// The message of one that is denied has the comment.
	if status.Reason != v1alpha1.ReasonDenied {
		row.Answers = describe.AnswerRows(request)
	}
	if status.Phase != v1alpha1.RequestAwaitingApproval {
		return row
	}
	// The buttons take the place of the command in the status's message.
	if asked, err := s.engine(ctx, engine); err == nil && asked.Spec.Approval != nil {
		row.Message = requestqueue.DescribeApprovals(asked, asked.Status.ApprovalDigest, request)
	}
	return row
}
