package action

import (
	"fmt"
	"net/url"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestStartSendsWhatWasTypedAndNoDefault(t *testing.T) {
	declared := []v1alpha1.Parameter{
		{Name: "reason"},
		{Name: "KEPT", Default: new(v1alpha1.ParameterValue("a\x1bb"))},
		{Name: "EMPTIED", Default: new(v1alpha1.ParameterValue("x"))},
		{Name: "CHOSEN", Enum: []v1alpha1.ParameterValue{"c\x1bd"}},
	}
	form := url.Values{"reason": {"why"}, "parameter.reason": {" -- $(X)\nWHERE 1\n"}, "parameter.KEPT": {"a\ufffdb"}, "parameter.EMPTIED": {""}, "parameter.CHOSEN": {"c\ufffdd"}}
	values, err := valuesIn(form, declared)
	expect.NoError(t, err)
	expect.Equal(t, "the values", values, map[string]v1alpha1.ParameterValue{"reason": " -- $(X)\nWHERE 1\n", "EMPTIED": "", "CHOSEN": "c\x1bd"})

	form.Set("parameter.KEPT", "a\ufffdbc")
	_, err = valuesIn(form, declared)
	expect.Contains(t, "the error", fmt.Sprint(err), "the default of KEPT has characters")
}

func TestAFreezeTakesItsFormAsPeopleTypeIt(t *testing.T) {
	spec, err := freezeIn(Answer{given: et.Noon, Form: url.Values{"reason": {" INC-7\n"}, "for": {" 2d "}, "selector": {"tier = prod"}, "except": {"b, a\nb"}}})
	expect.NoError(t, err)
	expect.Equal(t, "the freeze", fmt.Sprint(spec.Reason, spec.Until.Sub(et.Noon), metav1.FormatLabelSelector(spec.Selector), spec.Except), "INC-748h0m0stier=prod[a b]")
	for field, says := range map[string]string{"for": "such as 90m or 2d", "selector": "such as tier=prod"} {
		_, err := freezeIn(Answer{Form: url.Values{"reason": {"INC-7"}, field: {"a week!"}}})
		expect.Contains(t, "the error", fmt.Sprint(err), says)
	}
}

func TestWhoeverRejectsSeesTheValuesAndTheAnswersSoFar(t *testing.T) {
	request := &v1alpha1.RunRequest{Spec: v1alpha1.RunRequestSpec{
		Continue: true, Parameters: map[string]v1alpha1.ParameterValue{"TENANT": "acme"}, Approvals: []v1alpha1.Approval{{Answer: v1alpha1.Answer{By: "bob", Comment: "Fine"}}},
	}}
	expect.Contains(t, "the facts", fmt.Sprint(WithAnswers(request)), "It continues the run before it", `TENANT="acme"`, `Approved by bob: "Fine"`)
}
