package ui

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// maxRequests keeps a flood of requests from pushing the engines off the screen, and bounds the questions about rights.
const maxRequests = 10

type requestList struct {
	Rows    []requestRow
	More    int
	Loading bool
	// Scope is the only namespace that is read, or empty for all.
	Scope string
	// Problem says why the requests cannot be listed.
	Problem string
}

type requestRow struct {
	Name, Engine, EngineAddress, By, Age, Reason, Message string
	Values                                                []string
	Buttons                                               buttons
}

// waitingRequests are oldest first.
func (s *site) waitingRequests(wanted func(*v1alpha1.RunRequest) bool) ([]*v1alpha1.RunRequest, mirrorState) {
	requests, state := s.requests.all()
	requests = slices.DeleteFunc(requests, func(r *v1alpha1.RunRequest) bool { return !wanted(r) || cluster.TakesNoAnswer(r) != nil })
	slices.SortFunc(requests, func(a, b *v1alpha1.RunRequest) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Status.Arrival, b.Status.Arrival), cmp.Compare(a.UID, b.UID))
	})
	return requests, state
}

func (s *site) listRequests(ctx context.Context, now time.Time, wanted func(*v1alpha1.RunRequest) bool) requestList {
	requests, state := s.waitingRequests(wanted)
	if state.err != nil && !state.complete {
		return requestList{Problem: sentence(cluster.ExplainRequestErr(state.err))}
	}
	list := requestList{More: max(len(requests)-maxRequests, 0), Loading: !state.complete, Scope: state.namespace}
	for _, request := range requests[:len(requests)-list.More] {
		engine := types.NamespacedName{Namespace: request.Namespace, Name: request.Spec.Engine}
		row := requestRow{
			Name: request.Name, Engine: engine.String(), EngineAddress: addressOf("engine", engine), By: request.Spec.RequestedBy,
			Age: describe.Elapsed(&request.CreationTimestamp, nil, now), Reason: request.Spec.Reason, Message: request.Status.Message,
			Values: describe.ValueRows(request.Spec.Parameters),
		}
		if request.Status.Phase == v1alpha1.RequestAwaitingApproval {
			// The buttons take the place of the command.
			row.Message, _, _ = strings.Cut(row.Message, " To approve: ")
			row.Buttons = s.requestButtons(ctx, request)
		}
		list.Rows = append(list.Rows, row)
	}
	return list
}
