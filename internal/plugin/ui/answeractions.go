package ui

import (
	"context"
	"fmt"
	"net/url"
	"strconv"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/cluster"
)

var commentField = field{Name: "comment", Label: "Comment", Help: "For the requester and the record."}

func openRequest(ctx context.Context, client *cluster.Client, name string) (*v1alpha1.RunRequest, error) {
	request, err := client.GetRequest(ctx, name)
	if err != nil {
		return nil, err
	}
	return request, cluster.TakesNoAnswer(request)
}

func requestFacts(request *v1alpha1.RunRequest) []fact {
	return []fact{
		{"Engine", []string{request.Namespace + "/" + request.Spec.Engine}, true},
		{"Asked by", []string{strconv.Quote(request.Spec.RequestedBy)}, true},
		{"Reason", []string{strconv.Quote(request.Spec.Reason)}, true},
	}
}

func askToApprove(ctx context.Context, client *cluster.Client, name string, _ url.Values) (question, error) {
	request, err := openRequest(ctx, client, name)
	if err != nil {
		return question{}, err
	}
	proposal, err := client.ReadProposal(ctx, request)
	if err != nil {
		return question{}, err
	}
	spec, err := cluster.ExactYAML(&proposal.Engine.Spec)
	if err != nil {
		return question{}, err
	}
	facts := append(requestFacts(request), fact{"Values", proposal.ValueRows(), true}, fact{"Approvals", proposal.ApprovalRows(), true})
	return question{
		Title: "Approve request " + name + "?", Verb: "Approve", Tone: busy, Proposal: &proposalView{facts, spec}, Fields: []field{commentField},
		Effects: []string{"With enough approvals, the request runs. Yours is for exactly what is shown: an edit of the engine or of its PodTemplate voids it."},
		Shown:   url.Values{"uid": {string(request.UID)}, "engine": {string(proposal.Engine.UID)}, "digest": {proposal.Digest()}},
	}, nil
}

func askToReject(ctx context.Context, client *cluster.Client, name string, _ url.Values) (question, error) {
	request, err := openRequest(ctx, client, name)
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
	request, err := openRequest(ctx, client, name)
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
	if answer.By == request.Spec.RequestedBy {
		return "", fmt.Errorf("you made request %s, so someone else must approve it", name)
	}
	proposal, err := client.ReadProposal(ctx, request)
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
