package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/parameters"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/predict"
)

// TakesNoAnswer is nil while an approval or a rejection can still make a difference.
func TakesNoAnswer(request *v1alpha1.RunRequest) error {
	switch status := &request.Status; {
	case status.Phase == v1alpha1.RequestRejected:
		return describe.WasRejected(request)
	case status.Phase.Final():
		return fmt.Errorf("request %s has had its run %d, which is %s", request.Name, status.Run, status.Phase)
	case requestqueue.Claimed(request):
		return fmt.Errorf("run %d of request %s has begun. To stop it: kubectl delete rq %s -n %s", status.Run, request.Name, request.Name, request.Namespace)
	case request.Spec.Rejection != nil:
		return fmt.Errorf("request %s takes no more answers: %s", request.Name, requestqueue.DescribeRejection(request.Spec.Rejection))
	case request.DeletionTimestamp != nil:
		return fmt.Errorf("request %s was withdrawn", request.Name)
	}
	return nil
}

// GetOpenRequest reads one that still takes an answer.
func (c *Client) GetOpenRequest(ctx context.Context, name string) (*v1alpha1.RunRequest, error) {
	request, err := c.GetRequest(ctx, name)
	if err != nil {
		return nil, err
	}
	return request, TakesNoAnswer(request)
}

// answers are the fields of a request's spec that approvers write.
type answers struct {
	Approvals []v1alpha1.Approval `json:"approvals,omitempty"`
	Rejection *v1alpha1.Answer    `json:"rejection,omitempty"`
}

// answerRequest writes only to the version that it has read, so it drops nobody's approval and never lands on a run.
func (c *Client) answerRequest(ctx context.Context, request *v1alpha1.RunRequest, choose func(live *v1alpha1.RunRequest) answers) (written *v1alpha1.RunRequest, err error) {
	err = c.changeRequest(ctx, request, func(live *v1alpha1.RunRequest) error {
		if err := TakesNoAnswer(live); err != nil {
			return err
		}
		patch, err := json.Marshal(struct {
			Metadata metav1.ObjectMeta `json:"metadata"`
			Spec     answers           `json:"spec"`
		}{metav1.ObjectMeta{ResourceVersion: live.ResourceVersion}, choose(live)})
		if err != nil {
			return err
		}
		written, err = c.Requests.Patch(ctx, live.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: FieldManager})
		return asWritten(err)
	})
	return written, err
}

// Approve replaces an earlier approval of the same person. It writes none that is void already.
func (c *Client) Approve(ctx context.Context, shown describe.Proposal, answer v1alpha1.Answer) (*v1alpha1.RunRequest, error) {
	if err := CheckLength("comment", answer.Comment, MaxRemark); err != nil {
		return nil, err
	}
	present, err := c.ReadProposal(ctx, shown.Request, answer.By)
	if err != nil {
		return nil, err
	}
	own := shown.ApprovalWith(answer)
	if present.ApprovalWith(answer) != own {
		return nil, fmt.Errorf("nothing was approved, because engine %s was edited while you read. To see it as it is now: %s",
			shown.Engine.Name, describe.CommandFor("approve", shown.Request))
	}
	return c.answerRequest(ctx, shown.Request, func(live *v1alpha1.RunRequest) answers { return answers{Approvals: approvalsWith(live, own)} })
}

func approvalsWith(request *v1alpha1.RunRequest, own v1alpha1.Approval) []v1alpha1.Approval {
	return append(slices.DeleteFunc(slices.Clone(request.Spec.Approvals), func(other v1alpha1.Approval) bool { return other.By == own.By }), own)
}

// PredictApproval is for that of the user with this name.
func (c *Client) PredictApproval(ctx context.Context, shown describe.Proposal, approver string) (predict.Effect, error) {
	engine, approved := shown.Engine.DeepCopy(), shown.Request.DeepCopy()
	engine.Status.ApprovalDigest = shown.Digest()
	approved.Spec.Approvals = approvalsWith(approved, shown.ApprovalWith(v1alpha1.Answer{By: approver}))
	return c.Predict(ctx, engine, predict.Wish{Action: predict.Approve, Request: approved})
}

// Reject ends a request for good.
func (c *Client) Reject(ctx context.Context, request *v1alpha1.RunRequest, answer v1alpha1.Answer) error {
	if err := CheckLength("comment", answer.Comment, MaxRemark); err != nil {
		return err
	}
	_, err := c.answerRequest(ctx, request, func(*v1alpha1.RunRequest) answers { return answers{Rejection: &answer} })
	return err
}

// ReadProposal fails if the request needs no approval, could not run, or is the approver's own. The approver can be empty.
func (c *Client) ReadProposal(ctx context.Context, request *v1alpha1.RunRequest, approver string) (describe.Proposal, error) {
	engine, err := c.GetEngine(ctx, request.Spec.Engine)
	switch met := request.Status.EngineUID; {
	case approver != "" && approver == request.Spec.RequestedBy:
		return describe.Proposal{}, fmt.Errorf("you made request %s, so someone else must approve it", request.Name)
	case err != nil:
		return describe.Proposal{}, err
	case engine.DeletionTimestamp != nil:
		return describe.Proposal{}, describe.BeingDeleted(engine)
	case met != "" && met != engine.UID:
		return describe.Proposal{}, fmt.Errorf("request %s is for an earlier engine %s, which was deleted", request.Name, engine.Name)
	case engine.Spec.Approval == nil:
		return describe.Proposal{}, fmt.Errorf("engine %s has no spec.approval, so request %s needs none", engine.Name, request.Name)
	}
	if ref := engine.Spec.PodTemplateRef; ref != nil && engine.Spec.Template == nil {
		shared, err := c.core.PodTemplates(c.Namespace).Get(ctx, ref.Name, metav1.GetOptions{})
		if err != nil {
			return describe.Proposal{}, fmt.Errorf("what engine %s runs cannot be shown: %w", engine.Name, err)
		}
		engine.Spec.Template = &shared.Template
	}
	values, err := parameters.Values(engine.Spec.Parameters, request.Spec.Parameters)
	if err != nil {
		return describe.Proposal{}, fmt.Errorf("request %s cannot run: %w", request.Name, err)
	}
	return describe.Proposal{Request: request, Engine: engine, Values: values}, nil
}
