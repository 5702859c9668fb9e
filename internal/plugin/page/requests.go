package page

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// maxRequests keeps a flood of requests from pushing the engines off the screen, and bounds the questions about rights.
const maxRequests = 10

type requestRow struct {
	Name, Engine, EngineAddress, By, Age, Reason, Message string
	Values, Continues                                     []string
	Buttons                                               buttons
}

// waitingRequests are oldest first.
func (s *Server) waitingRequests(wanted func(*v1alpha1.RunRequest) bool) ([]*v1alpha1.RunRequest, mirrorState) {
	requests, state := s.requests.all()
	requests = slices.DeleteFunc(requests, func(r *v1alpha1.RunRequest) bool { return !wanted(r) || cluster.TakesNoAnswer(r) != nil })
	slices.SortFunc(requests, func(a, b *v1alpha1.RunRequest) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Status.Arrival, b.Status.Arrival), cmp.Compare(a.UID, b.UID))
	})
	return requests, state
}

func (s *Server) listRequests(ctx context.Context, now time.Time, wanted func(*v1alpha1.RunRequest) bool) shortList[requestRow] {
	requests, state := s.waitingRequests(wanted)
	if state.err != nil && !state.complete {
		return shortList[requestRow]{Problem: sentence(cluster.ExplainRequestErr(state.err))}
	}
	list := shortList[requestRow]{More: max(len(requests)-maxRequests, 0), Loading: !state.complete, Scope: state.namespace}
	for _, request := range requests[:len(requests)-list.More] {
		engine := types.NamespacedName{Namespace: request.Namespace, Name: request.Spec.Engine}
		row := requestRow{
			Name: request.Name, Engine: engine.String(), EngineAddress: addressOf("engine", engine), By: request.Spec.RequestedBy,
			Age: describe.Elapsed(&request.CreationTimestamp, nil, now), Reason: request.Spec.Reason, Message: request.Status.Message,
			Values: describe.ValueRows(request.Spec.Parameters), Continues: describe.ContinuesRows(request.Spec.Continue),
		}
		if request.Status.Phase == v1alpha1.RequestAwaitingApproval {
			// The buttons take the place of the command in the status's message.
			if asked, err := s.engine(ctx, engine); err == nil && asked.Spec.Approval != nil {
				row.Message = requestqueue.DescribeApprovals(asked, asked.Status.ApprovalDigest, request)
			}
			row.Buttons = s.requestButtons(ctx, request)
		}
		list.Rows = append(list.Rows, row)
	}
	return list
}

var commentField = field{Name: "comment", Label: "Comment", Help: "For the requester and the record."}

func requestFacts(request *v1alpha1.RunRequest) []fact {
	facts := []fact{
		{"Engine", []string{request.Namespace + "/" + request.Spec.Engine}, true},
		{"Asked by", []string{strconv.Quote(request.Spec.RequestedBy)}, true},
		{"Reason", []string{strconv.Quote(request.Spec.Reason)}, true},
	}
	if request.Spec.Continue {
		facts = append(facts, fact{"Continues", describe.ContinuesRows(true), false})
	}
	return facts
}

func askToApprove(ctx context.Context, client *cluster.Client, name string, _ url.Values) (question, error) {
	request, err := client.GetOpenRequest(ctx, name)
	if err != nil {
		return question{}, err
	}
	proposal, err := client.ReadProposal(ctx, request, "")
	if err != nil {
		return question{}, err
	}
	spec, err := describe.ExactYAML(&proposal.Engine.Spec)
	if err != nil {
		return question{}, err
	}
	facts := append(requestFacts(request), fact{"Values", proposal.ValueRows(), true}, fact{"Approvals", proposal.ApprovalRows(), true})
	if steps := proposal.StepRows(); len(steps) > 0 {
		facts = append(facts, fact{"Steps", steps, true})
	}
	return question{
		Title: "Approve request " + name + "?", Verb: "Approve", Tone: busy, Proposal: &proposalView{facts, spec}, Fields: []field{commentField},
		Effects: []string{"With enough approvals, the request runs. Yours is for exactly what is shown: an edit of the engine or of its PodTemplate voids it."},
		Shown:   url.Values{"uid": {string(request.UID)}, "engine": {string(proposal.Engine.UID)}, "digest": {proposal.Digest()}},
	}, nil
}

func askToReject(ctx context.Context, client *cluster.Client, name string, _ url.Values) (question, error) {
	request, err := client.GetOpenRequest(ctx, name)
	if err != nil {
		return question{}, err
	}
	return question{
		Title: "Reject request " + name + "?", Verb: "Reject", Tone: bad, Proposal: &proposalView{Facts: requestFacts(request)}, Fields: []field{commentField},
		Effects: []string{"The request ends for good, and nothing runs."}, Shown: url.Values{"uid": {string(request.UID)}},
	}, nil
}

// answerIn returns the very request that was shown, and the caller's answer to it.
func answerIn(ctx context.Context, client *cluster.Client, name string, form url.Values) (*v1alpha1.RunRequest, v1alpha1.Answer, error) {
	request, err := client.GetOpenRequest(ctx, name)
	if err != nil {
		return nil, v1alpha1.Answer{}, err
	}
	if string(request.UID) != form.Get("uid") {
		return nil, v1alpha1.Answer{}, fmt.Errorf("request %s %w", name, cluster.ErrReplaced)
	}
	by, err := client.WhoAmI(ctx)
	return request, v1alpha1.Answer{By: by, Comment: form.Get("comment")}, err
}

func approve(ctx context.Context, client *cluster.Client, name string, form url.Values) (string, error) {
	request, answer, err := answerIn(ctx, client, name, form)
	if err != nil {
		return "", err
	}
	proposal, err := client.ReadProposal(ctx, request, answer.By)
	if err != nil {
		return "", err
	}
	if string(proposal.Engine.UID) != form.Get("engine") || proposal.Digest() != form.Get("digest") {
		return "", fmt.Errorf("nothing was approved, because engine %s was edited while you read. Open the request again to see it as it is now", proposal.Engine.Name)
	}
	if engine := proposal.Engine; enginestate.AnswersSpec(engine) && engine.Status.ApprovalDigest != proposal.Digest() {
		return "", fmt.Errorf("nothing was approved, as it would not count: engine %s has just been edited, or has fields that this plugin is too old to show", engine.Name)
	}
	_, err = client.Approve(ctx, proposal, answer)
	return fmt.Sprintf("Request %s has the approval of %s.", name, answer.By), err
}

func reject(ctx context.Context, client *cluster.Client, name string, form url.Values) (string, error) {
	request, answer, err := answerIn(ctx, client, name, form)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Request %s is rejected by %s, and will not run.", name, answer.By), client.Reject(ctx, request, answer)
}
