package action

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/predict"
)

// This file is about approving and rejecting.

var commentField = Field{Name: "comment", Label: "Comment", Help: fmt.Sprintf("For the requester and the record. Up to %d characters.", cluster.MaxRemark)}

// FactsOf say who asks for what, and why.
func FactsOf(request *v1alpha1.RunRequest) []Fact {
	var reason []string
	if request.Spec.Reason != "" {
		reason = []string{strconv.Quote(request.Spec.Reason)}
	}
	return []Fact{
		{"Engine", []string{request.Namespace + "/" + request.Spec.Engine}, true},
		{"Asked by", []string{strconv.Quote(request.Spec.RequestedBy)}, true},
		{"Reason", reason, true},
		{"Continues", describe.ContinuesRows(request.Spec.Continue), false},
	}
}

// WithAnswers adds the values that the request gives, and what the approvers have said.
func WithAnswers(request *v1alpha1.RunRequest) []Fact {
	return append(FactsOf(request), Fact{"Values", describe.ValueRows(request.Spec.Parameters), true}, Fact{"Answers", describe.AnswerRows(request), false})
}

func askToApprove(ctx context.Context, client *cluster.Client, name string, _ url.Values) (Question, error) {
	request, err := client.GetOpenRequest(ctx, name)
	if err != nil {
		return Question{}, err
	}
	approver, err := client.WhoAmI(ctx)
	if err != nil {
		return Question{}, err
	}
	proposal, err := client.ReadProposal(ctx, request, approver)
	if err != nil {
		return Question{}, err
	}
	spec, err := describe.ExactYAML(&proposal.Engine.Spec)
	if err != nil {
		return Question{}, err
	}
	effect, err := client.PredictApproval(ctx, proposal, approver)
	effect.Sentences = append(effect.Sentences, "Your approval is for the work that is shown: an edit of that, in the engine or in its PodTemplate, voids it. One of timeoutSeconds or notify does not.")
	return Question{
		Title: "Approve: request " + name, Verb: "Approve", Words: effect.Words, Spec: spec, Fields: []Field{commentField},
		Facts: append(FactsOf(request), Fact{"Values", proposal.ValueRows(), true}, Fact{"Approvals", proposal.ApprovalRows(), true}, Fact{"Steps", proposal.StepRows(), true}),
		Shown: url.Values{"uid": {string(request.UID)}, "engine": {string(proposal.Engine.UID)}, "digest": {proposal.Digest()}},
	}, err
}

func askToReject(ctx context.Context, client *cluster.Client, name string, _ url.Values) (Question, error) {
	request, err := client.GetOpenRequest(ctx, name)
	if err != nil {
		return Question{}, err
	}
	return Question{
		Title: "Reject: request " + name, Verb: "Reject", Harsh: true, Words: predict.OfRejection(request), Facts: WithAnswers(request),
		Fields: []Field{commentField}, Shown: url.Values{"uid": {string(request.UID)}},
	}, nil
}

// answerIn returns the very request that was shown, and the caller's answer to it.
func answerIn(ctx context.Context, a Answer) (*v1alpha1.RunRequest, v1alpha1.Answer, error) {
	request, err := a.Client.GetRequest(ctx, a.Name)
	if err != nil {
		return nil, v1alpha1.Answer{}, err
	}
	if string(request.UID) != a.Form.Get("uid") {
		return nil, v1alpha1.Answer{}, fmt.Errorf("request %s %w", a.Name, cluster.ErrReplaced)
	}
	by, err := a.Client.WhoAmI(ctx)
	return request, v1alpha1.Answer{By: by, Comment: a.Form.Get("comment")}, err
}

func approve(ctx context.Context, a Answer) (Result, error) {
	request, answer, err := answerIn(ctx, a)
	if err != nil {
		return Result{}, err
	}
	proposal, err := a.Client.ReadProposal(ctx, request, answer.By)
	switch engine := proposal.Engine; {
	case err != nil:
		return Result{}, err
	case string(engine.UID) != a.Form.Get("engine") || proposal.Digest() != a.Form.Get("digest"):
		return Result{}, fmt.Errorf("nothing was approved, because engine %s was edited while you read. Open the request again to see it as it is now", engine.Name)
	case enginestate.AnswersSpec(engine) && engine.Status.ApprovalDigest != proposal.Digest():
		return Result{}, fmt.Errorf("nothing was approved, as it would not count: engine %s has just been edited, or has fields that this plugin is too old to show", engine.Name)
	}
	_, err = a.Client.Approve(ctx, proposal, answer)
	return approved(a, answer), err
}

func approved(a Answer, answer v1alpha1.Answer) Result {
	return Result{Text: fmt.Sprintf("Request %s has the approval of %s.", a.Name, answer.By), Request: a.Name}
}

func findApproval(ctx context.Context, a Answer) (Result, error) {
	request, answer, err := answerIn(ctx, a)
	if err != nil || !slices.ContainsFunc(request.Spec.Approvals, func(given v1alpha1.Approval) bool {
		return given.By == answer.By && given.Digest == a.Form.Get("digest")
	}) {
		return Result{}, err
	}
	return approved(a, answer), nil
}

func reject(ctx context.Context, a Answer) (Result, error) {
	request, answer, err := answerIn(ctx, a)
	if err != nil {
		return Result{}, err
	}
	return rejected(a, answer), a.Client.Reject(ctx, request, answer)
}

func rejected(a Answer, answer v1alpha1.Answer) Result {
	return Result{Text: fmt.Sprintf("Request %s is rejected by %s, and will not run.", a.Name, answer.By), Request: a.Name}
}

func findRejection(ctx context.Context, a Answer) (Result, error) {
	request, answer, err := answerIn(ctx, a)
	if err != nil || request.Spec.Rejection == nil || request.Spec.Rejection.By != answer.By {
		return Result{}, err
	}
	return rejected(a, answer), nil
}
