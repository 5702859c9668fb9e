package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/parameters"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// Proposal is what an approver is shown, and so what an approval is for.
type Proposal struct {
	Request *v1alpha1.RunRequest
	// Engine has the template of its podTemplateRef, if any, in its spec.
	Engine *v1alpha1.RunEngine
	Values map[string]string
}

// ReadProposal fails if the request needs no approval, or could not run.
func (c *Client) ReadProposal(ctx context.Context, request *v1alpha1.RunRequest) (Proposal, error) {
	engine, err := c.GetEngine(ctx, request.Spec.Engine)
	switch met := request.Status.EngineUID; {
	case err != nil:
		return Proposal{}, err
	case engine.DeletionTimestamp != nil:
		return Proposal{}, describe.BeingDeleted(engine)
	case met != "" && met != engine.UID:
		return Proposal{}, fmt.Errorf("request %s is for an earlier engine %s, which was deleted", request.Name, engine.Name)
	case engine.Spec.Approval == nil:
		return Proposal{}, fmt.Errorf("engine %s has no spec.approval, so request %s needs none", engine.Name, request.Name)
	}
	if ref := engine.Spec.PodTemplateRef; ref != nil && engine.Spec.Template == nil {
		shared, err := c.core.PodTemplates(c.Namespace).Get(ctx, ref.Name, metav1.GetOptions{})
		if err != nil {
			return Proposal{}, fmt.Errorf("what engine %s runs cannot be shown: %w", engine.Name, err)
		}
		engine.Spec.Template = &shared.Template
	}
	values, err := parameters.Values(engine.Spec.Parameters, request.Spec.Parameters)
	if err != nil {
		return Proposal{}, fmt.Errorf("request %s cannot run: %w", request.Name, err)
	}
	return Proposal{request, engine, values}, nil
}

// Digest never comes from the engine's status, which may be about another spec than the one shown.
func (p Proposal) Digest() string {
	return requestqueue.ApprovalDigest(&p.Engine.Spec, nil)
}

func (p Proposal) approvalWith(answer v1alpha1.Answer) v1alpha1.Approval {
	return v1alpha1.Approval{Answer: answer, EngineUID: p.Engine.UID, Digest: p.Digest()}
}

// ValueRows has every parameter, and marks the defaults.
func (p Proposal) ValueRows() (rows []string) {
	for _, parameter := range p.Engine.Spec.Parameters {
		row := parameter.Name + "=" + strconv.Quote(p.Values[parameter.Name])
		if _, given := p.Request.Spec.Parameters[parameter.Name]; !given {
			row += " (default)"
		}
		rows = append(rows, row)
	}
	return rows
}

// ApprovalRows says how many are needed, and which have been given.
func (p Proposal) ApprovalRows() []string {
	rows := []string{fmt.Sprintf("%d needed", requestqueue.ApprovalsNeeded(&p.Engine.Spec))}
	for _, approval := range p.Request.Spec.Approvals {
		row := fmt.Sprintf("%q has approved: %q", approval.By, approval.Comment)
		if approval != p.approvalWith(approval.Answer) {
			row += " (void, because the engine was edited since)"
		}
		rows = append(rows, row)
	}
	return rows
}

// ExactYAML shows every character. YAML's writer leaves some unseen, and an escape means nothing outside
// double quotes, so such a spec is shown as JSON.
func ExactYAML(spec *v1alpha1.RunEngineSpec) (string, error) {
	encoded, err := json.MarshalIndent(spec, "", "  ")
	if err != nil {
		return "", err
	}
	escaped := escapeUnseen(string(encoded))
	if converted, err := yaml.JSONToYAML([]byte(escaped)); err == nil && escapeUnseen(string(converted)) == string(converted) {
		return string(converted), nil
	}
	return escaped, nil
}

// escapeUnseen writes as YAML's escapes whatever has no mark of its own on a screen, but for spaces and line feeds.
func escapeUnseen(s string) string {
	var seen strings.Builder
	for _, r := range s {
		switch {
		case r == '\n' || strconv.IsPrint(r):
			seen.WriteRune(r)
		case r > 0xffff:
			fmt.Fprintf(&seen, `\U%08X`, r)
		default:
			fmt.Fprintf(&seen, `\u%04X`, r)
		}
	}
	return seen.String()
}
