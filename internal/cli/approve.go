package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/follow"
	"github.com/runengine/runengine/internal/requestqueue"
)

func (p *plugin) approveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "approve REQUEST",
		Short: "Read what a request will run, and approve it",
		Long: `Show who asks, why, with which values, and the engine's whole spec, and then ask.
The approval is for exactly what was shown: an edit of the engine or of its PodTemplate voids it.`,
		Example: `  kubectl runengine approve reindex-x7k2p --comment "Checked with the tenant"`,
	}
	yes := cmd.Flags().BoolP("yes", "y", false, "Approve what is shown without asking")
	managerTimeout := addManagerTimeoutFlag(cmd)
	return p.withOpenRequest(cmd, func(ctx context.Context, c *cluster, request *v1alpha1.Request, answer v1alpha1.Answer) error {
		if answer.By == request.Spec.RequestedBy {
			return fmt.Errorf("you made request %s, so someone else must approve it", request.Name)
		}
		shown, err := c.readProposal(ctx, request)
		if err != nil {
			return err
		}
		page, err := shown.render(screenFor(cmd.OutOrStdout()), time.Now())
		if err != nil {
			return err
		}
		if _, err := io.WriteString(cmd.OutOrStdout(), page); err != nil {
			return err
		}
		if !*yes {
			if err := confirm(cmd, request); err != nil {
				return err
			}
		}
		written, err := c.approve(ctx, shown, answer)
		if err != nil {
			return err
		}
		p.console.Note(fmt.Sprintf("Request %s has the approval of %s.", request.Name, answer.By))
		return p.reportApproval(ctx, c, written, shown, *managerTimeout)
	})
}

func (p *plugin) rejectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "reject REQUEST",
		Short:   "Reject a request that waits, for good",
		Example: `  kubectl runengine reject reindex-x7k2p --comment "Not during the sale"`,
	}
	return p.withOpenRequest(cmd, func(ctx context.Context, c *cluster, request *v1alpha1.Request, answer v1alpha1.Answer) error {
		_, err := c.answerRequest(ctx, request, func(*v1alpha1.Request) answers { return answers{Rejection: &answer} })
		if err == nil {
			p.console.Note(fmt.Sprintf("Request %s is rejected by %s, and will not run.", request.Name, answer.By))
		}
		return err
	})
}

// withOpenRequest makes cmd a verb that answers one request, in the caller's name.
func (p *plugin) withOpenRequest(cmd *cobra.Command, do func(context.Context, *cluster, *v1alpha1.Request, v1alpha1.Answer) error) *cobra.Command {
	comment := cmd.Flags().String("comment", "", "Say why, for the requester and the record")
	completeFlag(cmd, "comment", cobra.NoFileCompletions)
	cmd.ValidArgsFunction = completion(p.namesAwaitingApproval)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("name one request: %s REQUEST", cmd.CommandPath())
		}
		c, err := p.connect("")
		if err != nil {
			return err
		}
		request, err := c.getRequest(cmd.Context(), requestName(args[0]))
		if err != nil {
			return err
		}
		if err := takesNoAnswer(request); err != nil {
			return err
		}
		caller, err := c.whoAmI(cmd.Context())
		if err != nil {
			return err
		}
		return do(cmd.Context(), c, request, v1alpha1.Answer{By: caller, Comment: *comment})
	}
	return cmd
}

func (p *plugin) namesAwaitingApproval(ctx context.Context, args []string) (names []string) {
	c, err := p.connect("")
	if err != nil || len(args) > 0 {
		return nil
	}
	requests, _ := c.unfinishedRequests(ctx, "") // A prompt has no room for errors.
	for _, request := range requests {
		if request.Status.Phase == v1alpha1.RequestAwaitingApproval {
			names = append(names, request.Name)
		}
	}
	return names
}

// takesNoAnswer is nil while an approval or a rejection can still make a difference.
func takesNoAnswer(request *v1alpha1.Request) error {
	switch status := &request.Status; {
	case status.Phase == v1alpha1.RequestRejected:
		return wasRejected(request)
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

// confirm asks only a person, since a pipe might never answer.
func confirm(cmd *cobra.Command, request *v1alpha1.Request) error {
	if !printers.IsTerminal(cmd.InOrStdin()) {
		return errors.New("nothing was approved, because there is no terminal to ask on. To approve what is shown above, add --yes")
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Approve request %s for engine %s? [y/N] ", request.Name, request.Spec.Engine)
	line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n') // Whatever is not a yes is a no.
	if !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(line))) {
		return errors.New("nothing was approved, and the request still waits. To end it: " + commandForRequest("reject", request))
	}
	return nil
}

// answers are the fields of a request's spec that approvers write.
type answers struct {
	Approvals []v1alpha1.Approval `json:"approvals,omitempty"`
	Rejection *v1alpha1.Answer    `json:"rejection,omitempty"`
}

// answerRequest writes only to the version that it has read, so it drops nobody's approval and never lands on a run.
func (c *cluster) answerRequest(ctx context.Context, request *v1alpha1.Request, choose func(live *v1alpha1.Request) answers) (written *v1alpha1.Request, err error) {
	err = c.changeRequest(ctx, request, func(live *v1alpha1.Request) error {
		if err := takesNoAnswer(live); err != nil {
			return err
		}
		patch, err := json.Marshal(struct {
			Metadata metav1.ObjectMeta `json:"metadata"`
			Spec     answers           `json:"spec"`
		}{metav1.ObjectMeta{ResourceVersion: live.ResourceVersion}, choose(live)})
		if err == nil {
			written, err = c.requests.Patch(ctx, live.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: fieldManager})
		}
		return err
	})
	return written, err
}

// approve replaces an earlier approval of the same person. It writes none that is void already.
func (c *cluster) approve(ctx context.Context, shown proposal, answer v1alpha1.Answer) (*v1alpha1.Request, error) {
	present, err := c.readProposal(ctx, shown.request)
	if err != nil {
		return nil, err
	}
	own := shown.approvalWith(answer)
	if present.approvalWith(answer) != own {
		return nil, fmt.Errorf("nothing was approved, because engine %s was edited while you read. To see it as it is now: %s",
			shown.engine.Name, commandForRequest("approve", shown.request))
	}
	return c.answerRequest(ctx, shown.request, func(live *v1alpha1.Request) answers {
		others := slices.DeleteFunc(live.Spec.Approvals, func(other v1alpha1.Approval) bool { return other.By == own.By })
		return answers{Approvals: append(others, own)}
	})
}

// reportApproval says what the manager makes of it, and fails if the approval is of no use.
func (p *plugin) reportApproval(ctx context.Context, c *cluster, written *v1alpha1.Request, shown proposal, managerTimeout time.Duration) error {
	f := &follow.RequestFollower{Requests: c.requests, Listener: p.console, Request: written, ManagerTimeout: managerTimeout}
	err := f.Until(ctx, follow.RequestAnswered)
	p.console.endProgress()
	switch status := &f.Request.Status; {
	case err != nil:
		p.console.WarnOf("What comes of it was not seen", err)
		return nil
	case f.Deleted:
		return fmt.Errorf("request %s has been withdrawn since", written.Name)
	case status.Phase == v1alpha1.RequestRejected:
		return wasRejected(f.Request)
	case status.Phase == v1alpha1.RequestAwaitingApproval:
		if engine, err := c.getAgain(ctx, shown.engine); err == nil && engine.Status.ApprovalDigest != shown.digest() {
			return fmt.Errorf("the approval does not count: engine %s has been edited since, or has fields that this plugin is too old to show", engine.Name)
		}
	}
	p.console.News(v1alpha1.Phase(f.Request.Status.Phase), fmt.Sprintf("%s: %s", f.Request.Status.Reason, f.Request.Status.Message))
	return nil
}
