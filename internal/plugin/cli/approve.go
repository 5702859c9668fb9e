package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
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
	return p.withOpenRequest(cmd, func(ctx context.Context, c *cluster.Client, request *v1alpha1.RunRequest, answer v1alpha1.Answer) error {
		if answer.By == request.Spec.RequestedBy {
			return fmt.Errorf("you made request %s, so someone else must approve it", request.Name)
		}
		shown, err := c.ReadProposal(ctx, request)
		if err != nil {
			return err
		}
		page, err := renderProposal(shown, screenFor(cmd.OutOrStdout()), time.Now())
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
	return p.withOpenRequest(cmd, func(ctx context.Context, c *cluster.Client, request *v1alpha1.RunRequest, answer v1alpha1.Answer) error {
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
	cmd.ValidArgsFunction = completion(p.namesAwaitingApproval)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("name one request: %s REQUEST", cmd.CommandPath())
		}
		c, err := p.connect("")
		if err != nil {
			return err
		}
		request, err := c.GetRequest(cmd.Context(), requestName(args[0]))
		if err != nil {
			return err
		}
		if err := cluster.TakesNoAnswer(request); err != nil {
			return err
		}
		caller, err := c.WhoAmI(cmd.Context())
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
	requests, _ := c.UnfinishedRequests(ctx, "") // A prompt has no room for errors.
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
		return errors.New("nothing was approved, and the request still waits. To end it: " + describe.CommandForRequest("reject", request))
	}
	return nil
}

// reportApproval says what the manager makes of it, and fails if the approval is of no use.
func (p *plugin) reportApproval(ctx context.Context, c *cluster.Client, written *v1alpha1.RunRequest, shown cluster.Proposal, managerTimeout time.Duration) error {
	f := &follow.RequestFollower{Requests: c.Requests, Listener: p.console, Request: written, ManagerTimeout: managerTimeout}
	err := f.Until(ctx, follow.RequestAnswered)
	p.console.endProgress()
	switch status := &f.Request.Status; {
	case err != nil:
		p.console.WarnOf("What comes of it was not seen", err)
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

// renderProposal uses no section, since those leave out what is long.
func renderProposal(p cluster.Proposal, s *screen, now time.Time) (string, error) {
	spec, err := cluster.ExactYAML(&p.Engine.Spec)
	if err != nil {
		return "", fmt.Errorf("the spec of engine %s cannot be shown: %w", p.Engine.Name, err)
	}
	request := p.Request
	s.row("Request", fmt.Sprintf("%s/%s, made %s ago", request.Namespace, request.Name, describe.Elapsed(&request.CreationTimestamp, nil, now)))
	s.row("Engine", p.Engine.Name)
	s.row("Asked by", strconv.Quote(request.Spec.RequestedBy))
	s.row("Reason", strconv.Quote(request.Spec.Reason))
	s.rows("Values", p.ValueRows())
	s.rows("Approvals", p.ApprovalRows())
	s.rows("Spec", strings.Split(strings.TrimSuffix(spec, "\n"), "\n"))
	return s.String(), nil
}
