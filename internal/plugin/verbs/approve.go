package verbs

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
	"github.com/runengine/runengine/internal/plugin/predict"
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
	managerTimeout, dryRun := addManagerTimeoutFlag(cmd), addDryRunFlag(cmd)
	return p.withOpenRequest(cmd, func(ctx context.Context, c *cluster.Client, request *v1alpha1.RunRequest, answer v1alpha1.Answer) error {
		shown, err := c.ReadProposal(ctx, request, answer.By)
		if err != nil {
			return err
		}
		if err := p.console.PrintProposal(shown); err != nil {
			return err
		}
		effect, err := c.PredictApproval(ctx, shown, answer.By)
		if err != nil {
			return err
		}
		p.say(effect.Words)
		if *dryRun {
			p.console.Note(nothingChanged)
			return nil
		}
		if !*yes {
			if err := confirm(cmd, request); err != nil {
				return err
			}
		}
		written, err := c.Approve(ctx, shown, answer)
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
	dryRun := addDryRunFlag(cmd)
	return p.withOpenRequest(cmd, func(ctx context.Context, c *cluster.Client, request *v1alpha1.RunRequest, answer v1alpha1.Answer) error {
		p.say(predict.OfRejection(request))
		if *dryRun {
			p.console.Note(nothingChanged)
			return nil
		}
		err := c.Reject(ctx, request, answer)
		if err == nil {
			p.console.Note(fmt.Sprintf("Request %s is rejected by %s, and will not run.", request.Name, answer.By))
		}
		return err
	})
}

// withOpenRequest makes cmd a verb that answers one request, in the caller's name.
func (p *plugin) withOpenRequest(cmd *cobra.Command, do func(context.Context, *cluster.Client, *v1alpha1.RunRequest, v1alpha1.Answer) error) *cobra.Command {
	comment := cmd.Flags().String("comment", "", "Say why, for the requester and the record")
	completeFlag(cmd, "comment", cobra.NoFileCompletions)
	return p.withName(cmd, "name one request: %s REQUEST", namesAwaitingApproval, func(ctx context.Context, c *cluster.Client, name string) error {
		request, err := c.GetOpenRequest(ctx, requestName(name))
		if err != nil {
			return err
		}
		caller, err := c.WhoAmI(ctx)
		if err != nil {
			return err
		}
		return do(ctx, c, request, v1alpha1.Answer{By: caller, Comment: *comment})
	})
}

func namesAwaitingApproval(ctx context.Context, c *cluster.Client, _ []string) (names []string) {
	requests, _ := c.UnfinishedRequests(ctx, "")
	for _, request := range requests {
		if request.Status.Phase == v1alpha1.RequestAwaitingApproval {
			names = append(names, request.Name)
		}
	}
	return names
}

// confirm asks only a person, since a pipe might never answer.
func confirm(cmd *cobra.Command, request *v1alpha1.RunRequest) error {
	if !printers.IsTerminal(cmd.InOrStdin()) {
		return errors.New("nothing was approved, because there is no terminal to ask on. To approve what is shown above, add --yes")
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Approve request %s for engine %s? [y/N] ", request.Name, request.Spec.Engine)
	line, _ := bufio.NewReader(cmd.InOrStdin()).ReadString('\n') // Whatever is not a yes is a no.
	if !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(line))) {
		return errors.New("nothing was approved, and the request still waits. To end it: " + describe.CommandFor("reject", request))
	}
	return nil
}

// reportApproval says what the manager makes of it, and fails if the approval is of no use.
func (p *plugin) reportApproval(ctx context.Context, c *cluster.Client, written *v1alpha1.RunRequest, shown describe.Proposal, managerTimeout time.Duration) error {
	f := &follow.RequestFollower{Requests: c.Requests, Listener: p.console, Request: written, ManagerTimeout: managerTimeout}
	err := f.Until(ctx, follow.RequestAnswered)
	p.console.EndProgress()
	switch status := &f.Request.Status; {
	case err != nil:
		p.console.Warn(describe.Because("What comes of it was not seen", err))
		return nil
	case f.Deleted:
		return fmt.Errorf("request %s has been withdrawn since", written.Name)
	case status.Phase == v1alpha1.RequestRejected:
		return describe.WasRejected(f.Request)
	case status.Phase == v1alpha1.RequestAwaitingApproval:
		if engine, err := c.GetAgain(ctx, shown.Engine); err == nil && engine.Status.ApprovalDigest != shown.Digest() {
			return fmt.Errorf("the approval does not count: engine %s has been edited since, or has fields that this plugin is too old to show", engine.Name)
		}
	}
	p.console.News(v1alpha1.Phase(f.Request.Status.Phase), fmt.Sprintf("%s: %s", f.Request.Status.Reason, f.Request.Status.Message))
	return nil
}
