package cli

import (
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/plugin/cluster"
)

func proposalWith(text string) cluster.Proposal {
	engine := engineAt(1, 0, v1alpha1.PhaseIdle)
	engine.Spec = v1alpha1.RunEngineSpec{
		Approval: &v1alpha1.ApprovalSpec{}, Parameters: []v1alpha1.Parameter{{Name: "TEXT"}},
		Template: &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "runner", Command: []string{text}}}}},
	}
	request := &v1alpha1.RunRequest{Spec: v1alpha1.RunRequestSpec{
		RequestedBy: text, Reason: text, Approvals: []v1alpha1.Approval{{Answer: v1alpha1.Answer{By: text, Comment: text}}},
	}}
	return cluster.Proposal{Request: request, Engine: engine, Values: map[string]string{"TEXT": text}}
}

func TestAnApproverSeesEveryCharacterOfWhatIsApproved(t *testing.T) {
	for _, text := range []string{
		"rm -rf /\x1b[2K\recho fine", "a\u0085b\x7f\u009b", "safe\u202egnp.exe", "zero\u200bwidth\U000e0041", "two\n\tlines\n", "no\u00a0break",
		"x\nAsked by     root", "grüß 🙂", strings.Repeat("long line ", 4000),
	} {
		shown := proposalWith(text)
		page, err := renderProposal(shown, &screen{width: 40}, noon)
		if err != nil {
			t.Fatal(err)
		}
		if strings.ContainsFunc(page, func(r rune) bool { return r != '\n' && !strconv.IsPrint(r) }) || strings.Count(page, "\nAsked by") != 1 {
			t.Errorf("%.40q is shown as %q", text, page)
		}
		_, lines, _ := strings.Cut(page, "\nSpec         ")
		var read v1alpha1.RunEngineSpec
		if err := yaml.UnmarshalStrict([]byte(strings.ReplaceAll(lines, "\n             ", "\n")), &read); err != nil {
			t.Fatal(err)
		}
		if requestqueue.ApprovalDigest(&read, nil) != shown.Digest() {
			t.Errorf("what is shown of %.40q is not what is approved:\n%.600s", text, lines)
		}
	}
}
