package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/parameters"
	"github.com/runengine/runengine/internal/requestqueue"
)

// proposal is what an approver is shown, and so what an approval is for.
type proposal struct {
	request *v1alpha1.Request
	// engine has the template of its podTemplateRef, if any, in its spec.
	engine *v1alpha1.RunEngine
	values map[string]string
}

func (c *cluster) readProposal(ctx context.Context, request *v1alpha1.Request) (proposal, error) {
	engine, err := c.getEngine(ctx, request.Spec.Engine)
	switch met := request.Status.EngineUID; {
	case err != nil:
		return proposal{}, err
	case engine.DeletionTimestamp != nil:
		return proposal{}, beingDeleted(engine)
	case met != "" && met != engine.UID:
		return proposal{}, fmt.Errorf("request %s is for an earlier engine %s, which was deleted", request.Name, engine.Name)
	case engine.Spec.Approval == nil:
		return proposal{}, fmt.Errorf("engine %s has no spec.approval, so request %s needs none", engine.Name, request.Name)
	}
	if ref := engine.Spec.PodTemplateRef; ref != nil && engine.Spec.Template == nil {
		shared, err := c.core.PodTemplates(c.namespace).Get(ctx, ref.Name, metav1.GetOptions{})
		if err != nil {
			return proposal{}, fmt.Errorf("what engine %s runs cannot be shown: %w", engine.Name, err)
		}
		engine.Spec.Template = &shared.Template
	}
	values, err := parameters.Values(engine.Spec.Parameters, request.Spec.Parameters)
	if err != nil {
		return proposal{}, fmt.Errorf("request %s cannot run: %w", request.Name, err)
	}
	return proposal{request, engine, values}, nil
}

// digest never comes from the engine's status, which may be about another spec than the one shown.
func (p proposal) digest() string {
	return requestqueue.ApprovalDigest(&p.engine.Spec, nil)
}

func (p proposal) approvalWith(answer v1alpha1.Answer) v1alpha1.Approval {
	return v1alpha1.Approval{Answer: answer, EngineUID: p.engine.UID, Digest: p.digest()}
}

// render uses no section, since those leave out what is long.
func (p proposal) render(s *screen, now time.Time) (string, error) {
	spec, err := exactYAML(&p.engine.Spec)
	if err != nil {
		return "", fmt.Errorf("the spec of engine %s cannot be shown: %w", p.engine.Name, err)
	}
	request := p.request
	s.row("Request", fmt.Sprintf("%s/%s, made %s ago", request.Namespace, request.Name, elapsed(&request.CreationTimestamp, nil, now)))
	s.row("Engine", p.engine.Name)
	s.row("Asked by", strconv.Quote(request.Spec.RequestedBy))
	s.row("Reason", strconv.Quote(request.Spec.Reason))
	s.rows("Values", p.valueRows())
	s.rows("Approvals", p.approvalRows())
	s.rows("Spec", strings.Split(strings.TrimSuffix(spec, "\n"), "\n"))
	return s.String(), nil
}

func (p proposal) valueRows() (rows []string) {
	for _, parameter := range p.engine.Spec.Parameters {
		row := parameter.Name + "=" + strconv.Quote(p.values[parameter.Name])
		if _, given := p.request.Spec.Parameters[parameter.Name]; !given {
			row += " (default)"
		}
		rows = append(rows, row)
	}
	return rows
}

func (p proposal) approvalRows() []string {
	rows := []string{fmt.Sprintf("%d needed", requestqueue.ApprovalsNeeded(&p.engine.Spec))}
	for _, approval := range p.request.Spec.Approvals {
		row := fmt.Sprintf("%q has approved: %q", approval.By, approval.Comment)
		if approval != p.approvalWith(approval.Answer) {
			row += " (void, because the engine was edited since)"
		}
		rows = append(rows, row)
	}
	return rows
}

// exactYAML shows every character. YAML's writer leaves some unseen, and an escape means nothing outside
// double quotes, so such a spec is shown as JSON.
func exactYAML(spec *v1alpha1.RunEngineSpec) (string, error) {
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
