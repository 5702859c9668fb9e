package isolate

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/tools/fault"
	"github.com/runengine/runengine/internal/tools/pods"
	"github.com/runengine/runengine/internal/tools/tool"
)

// labelTool tells the tool's policies from those that the run's other containers create.
const labelTool = "runengine.dev/tool"

// newPolicy returns a policy with no rules, which so allows nothing. Its name is the same for
// each try of a step, so that a second write finds the first.
func newPolicy(env *tool.Env, victims pods.Selection, directions []networkingv1.PolicyType) (*networkingv1.NetworkPolicy, error) {
	expressions, err := expressionsOf(victims.Selector)
	if err != nil {
		return nil, err
	}
	notOwn := metav1.LabelSelectorRequirement{Key: v1alpha1.LabelEngineUID, Operator: metav1.LabelSelectorOpNotIn, Values: []string{env.UID}}
	identity := sha256.Sum256(fmt.Appendln(nil, env.UID, env.Run, env.Step, env.Worker, victims.Selector, directions))
	return &networkingv1.NetworkPolicy{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: victims.Namespace,
			Name:      fmt.Sprintf("runengine-isolate-%x", identity[:6]),
			Labels:    map[string]string{v1alpha1.LabelEngineUID: env.UID, v1alpha1.LabelRun: env.Run, labelTool: name},
		},
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: metav1.LabelSelector{MatchExpressions: append(expressions, notOwn)},
			PolicyTypes: directions,
		},
	}, nil
}

var operators = map[selection.Operator]metav1.LabelSelectorOperator{
	selection.Equals:       metav1.LabelSelectorOpIn,
	selection.DoubleEquals: metav1.LabelSelectorOpIn,
	selection.In:           metav1.LabelSelectorOpIn,
	selection.NotEquals:    metav1.LabelSelectorOpNotIn,
	selection.NotIn:        metav1.LabelSelectorOpNotIn,
	selection.Exists:       metav1.LabelSelectorOpExists,
	selection.DoesNotExist: metav1.LabelSelectorOpDoesNotExist,
}

// expressionsOf translates a selector. The translation in metav1 does not know !=.
func expressionsOf(selector labels.Selector) ([]metav1.LabelSelectorRequirement, error) {
	requirements, _ := selector.Requirements()
	var expressions []metav1.LabelSelectorRequirement
	for _, requirement := range requirements {
		operator, known := operators[requirement.Operator()]
		if !known {
			return nil, fmt.Errorf("a NetworkPolicy cannot select by %s", &requirement)
		}
		expressions = append(expressions, metav1.LabelSelectorRequirement{Key: requirement.Key(), Operator: operator, Values: requirement.ValuesUnsorted()})
	}
	return expressions, nil
}

func isOwn(policy *networkingv1.NetworkPolicy, env *tool.Env) bool {
	return policy.Labels[v1alpha1.LabelEngineUID] == env.UID && policy.Labels[labelTool] == name
}

// isEdited goes by the generation, which rises with each change of the spec, and once more at a deletion.
func isEdited(policy *networkingv1.NetworkPolicy) bool {
	return policy.Generation > 1 && policy.DeletionTimestamp == nil
}

func named(policies []networkingv1.NetworkPolicy, name string) *networkingv1.NetworkPolicy {
	if i := slices.IndexFunc(policies, func(p networkingv1.NetworkPolicy) bool { return p.Name == name }); i >= 0 {
		return &policies[i]
	}
	return nil
}

func targetOf(policy *networkingv1.NetworkPolicy) v1alpha1.TargetStatus {
	return v1alpha1.TargetStatus{
		Group: networkingv1.GroupName, Kind: "NetworkPolicy", Namespace: policy.Namespace, Name: policy.Name,
		State: v1alpha1.TargetChanged, Data: fault.Data(name, "created"),
	}
}

func describeDirections(directions []networkingv1.PolicyType) string {
	var words []string
	for _, direction := range directions {
		words = append(words, strings.ToLower(string(direction)))
	}
	return strings.Join(words, " and ")
}
