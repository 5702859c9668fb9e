package describe

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
)

// Proposal is what an approver is shown, and so what an approval is for.
type Proposal struct {
	Request *v1alpha1.RunRequest
	// Engine has the template of its podTemplateRef, if any, in its spec.
	Engine *v1alpha1.RunEngine
	Values map[string]string
}

// Digest never comes from the engine's status, which may be about another spec than the one shown.
func (p Proposal) Digest() string {
	return requestqueue.ApprovalDigest(&p.Engine.Spec, nil)
}

// ApprovalWith is the approval of exactly this proposal.
func (p Proposal) ApprovalWith(answer v1alpha1.Answer) v1alpha1.Approval {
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

// StepRows says what runs in each step's pod, and what tools add to that, which the spec does not show.
func (p Proposal) StepRows() (rows []string) {
	spec := &p.Engine.Spec
	for _, step := range spec.Steps {
		switch {
		case enginestate.UsesTool(step):
			rows = append(rows, fmt.Sprintf("%s: tool %q", OneLine(step.Name), step.Tool))
		case enginestate.HasPod(step):
			image := "the template's image"
			if step.Image != "" {
				image = "image " + strconv.Quote(step.Image)
			}
			rows = append(rows, OneLine(step.Name)+": "+image+
				text.OnlyIf(len(step.Command) > 0, fmt.Sprintf(", command %q", step.Command))+text.OnlyIf(len(step.Args) > 0, fmt.Sprintf(", args %q", step.Args)))
		}
	}
	for _, guard := range spec.Guards {
		if len(guard.Tool) > 0 {
			rows = append(rows, fmt.Sprintf("Guard %s: tool %q", OneLine(guard.Container), guard.Tool))
		}
	}
	if slices.ContainsFunc(spec.Steps, enginestate.UsesTool) {
		rows = append(rows, "Tools run from RunEngine's own image, under the pod's ServiceAccount. A teardown undoes their changes.")
	}
	return rows
}

// ApprovalRows says how many are needed, and which have been given.
func (p Proposal) ApprovalRows() []string {
	rows := []string{fmt.Sprintf("%d needed", requestqueue.ApprovalsNeeded(&p.Engine.Spec))}
	for _, approval := range p.Request.Spec.Approvals {
		row := fmt.Sprintf("%q has approved", approval.By) + text.OnlyIf(approval.Comment != "", fmt.Sprintf(": %q", approval.Comment))
		if approval != p.ApprovalWith(approval.Answer) {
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
