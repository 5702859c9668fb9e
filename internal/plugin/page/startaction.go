package page

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// parameterPrefix keeps a parameter called "reason" from the form's own field.
const parameterPrefix = "parameter."

func askToStart(engine *v1alpha1.RunEngine) (question, error) {
	effect := "This makes a request in your name. Its run starts once no other is ahead of it."
	if engine.Spec.Approval != nil {
		effect = fmt.Sprintf("This makes a request in your name. It runs once it has %s from someone else.", describe.Count(requestqueue.ApprovalsNeeded(&engine.Spec), "approval"))
	}
	q := question{Title: fmt.Sprintf("Start %s?", keyOf(engine)), Verb: "Start", Tone: busy, Effects: []string{effect}}
	q.Shown = url.Values{"uid": {string(engine.UID)}, "generation": {fmt.Sprint(engine.Generation)}}
	if enginestate.Stops(engine.Spec.EngineState) {
		q.Warning = "The engine is stopped, so the request waits until that is lifted."
	}
	for _, parameter := range engine.Spec.Parameters {
		q.Fields = append(q.Fields, fieldOf(parameter))
	}
	q.Fields = append(q.Fields, field{Name: "reason", Label: "Reason", Help: "Why the run is wanted, for approvers and the record."})
	return q, nil
}

func fieldOf(parameter v1alpha1.Parameter) field {
	f := field{
		Name: parameterPrefix + parameter.Name, Label: parameter.Name, Value: ptr.Deref(parameter.Default, "").String(),
		Choices: describe.ChoicesOf(parameter), Required: parameter.Default == nil,
	}
	var rule string
	if parameter.Pattern != "" {
		rule = "Must match " + parameter.Pattern
	} else if parameter.Type == v1alpha1.ParameterInteger {
		rule = "A whole number."
	}
	f.Help, f.Multiline = strings.TrimSpace(text.Paragraph(parameter.Description)+" "+rule), strings.Contains(f.Value, "\n")
	return f
}

// start is never repeated: a create whose answer was lost may have started the run.
func start(ctx context.Context, client *cluster.Client, engine *v1alpha1.RunEngine, form url.Values) (string, error) {
	switch {
	case string(engine.UID) != form.Get("uid"):
		return "", fmt.Errorf("engine %s %w", engine.Name, cluster.ErrReplaced)
	case fmt.Sprint(engine.Generation) != form.Get("generation"):
		return "", fmt.Errorf("nothing was started, because engine %s was edited since you were asked. Open the form again", engine.Name)
	}
	spec := v1alpha1.RunRequestSpec{Engine: engine.Name, Reason: form.Get("reason"), Parameters: valuesIn(form, engine.Spec.Parameters)}
	if err := cluster.CheckRequest(engine, spec.Parameters); err != nil {
		return "", err
	}
	by, err := client.WhoAmI(ctx)
	if err != nil && !apierrors.IsForbidden(err) {
		return "", err
	}
	spec.RequestedBy = by
	request, err := client.CreateRequest(ctx, cluster.NewRequest(engine.Namespace, "", spec), metav1.CreateOptions{})
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Request %s created.", request.Name), nil
}

// valuesIn leaves out a default, so that an approver sees it as one. It gives a choice back the characters that the page has replaced.
func valuesIn(form url.Values, declared []v1alpha1.Parameter) map[string]v1alpha1.ParameterValue {
	values := map[string]v1alpha1.ParameterValue{}
	for key := range form {
		name, isParameter := strings.CutPrefix(key, parameterPrefix)
		if !isParameter {
			continue
		}
		var choice string
		if i := slices.IndexFunc(declared, func(p v1alpha1.Parameter) bool { return p.Name == name }); i >= 0 {
			isShown := func(value v1alpha1.ParameterValue) bool { return text.Printable(value.String()) == form.Get(key) }
			if fallback := declared[i].Default; fallback != nil && isShown(*fallback) {
				continue
			}
			if j := slices.IndexFunc(declared[i].Enum, isShown); j >= 0 {
				choice = declared[i].Enum[j].String()
			}
		}
		values[name] = v1alpha1.ParameterValue(cmp.Or(choice, form.Get(key)))
	}
	return values
}
