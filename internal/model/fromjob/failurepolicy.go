package fromjob

import (
	"fmt"
	"math"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	// maxExitCodes is the most that a list of spec.retry takes.
	maxExitCodes = 255
	// anyOtherCode stands for the exit codes that no rule names.
	anyOtherCode = math.MinInt32
)

// convertFailurePolicy sets what is retried. A rule that it cannot follow exactly is a
// difference, and still keeps the exit codes that it names from being retried.
func convertFailurePolicy(policy *batchv1.PodFailurePolicy, spec *v1alpha1.RunEngineSpec) (d Differences) {
	if policy == nil {
		return nil
	}
	if len(spec.Retry.When)+len(spec.Retry.ExceptExitCodes) > 0 {
		return Differences{{"podFailurePolicy", "the retry rules of the annotation " + v1alpha1.AnnotationSpec + " take its place"}}
	}
	var rules []batchv1.PodFailurePolicyRule
	named := sets.New[int32]()
	for i, rule := range policy.Rules {
		d = append(d, ruleDifferences(policy.Rules[i:], fmt.Sprintf("podFailurePolicy.rules[%d]", i), spec)...)
		if codes := rule.OnExitCodes; codes != nil && (codes.ContainerName == nil || decides(spec, *codes.ContainerName)) {
			rules, named = append(rules, rule), named.Insert(codes.Values...)
		}
	}
	othersFail := failsOn(rules, anyOtherCode)
	exceptions := slices.DeleteFunc(sets.List(named.Delete(0)), func(code int32) bool { return failsOn(rules, code) == othersFail })
	d.addIf(len(exceptions) > maxExitCodes, "podFailurePolicy", fmt.Sprintf("only its lowest %d exit codes count", maxExitCodes))
	exceptions = exceptions[:min(len(exceptions), maxExitCodes)]
	switch {
	case othersFail:
		spec.Retry.When = retryOnly(exceptions, spec)
	case len(exceptions) > 0:
		spec.Retry.ExceptExitCodes = exceptions
	}
	return d
}

// retryOnly adds the failures that no rule on exit codes matches in a Job, since the runner has no code but 0.
func retryOnly(codes []int32, spec *v1alpha1.RunEngineSpec) (when []v1alpha1.RetryRule) {
	if len(codes) > 0 {
		when = append(when, v1alpha1.RetryRule{ExitCodes: codes})
	}
	if len(spec.Template.Spec.InitContainers) > 0 {
		when = append(when, v1alpha1.RetryRule{Reason: v1alpha1.ReasonInitFailed})
	}
	return append(when, v1alpha1.RetryRule{ExitCodes: []int32{0}}, v1alpha1.RetryRule{Reason: v1alpha1.ReasonRunnerLost})
}

// ruleDifferences is about the first of the rules.
func ruleDifferences(rules []batchv1.PodFailurePolicyRule, path string, spec *v1alpha1.RunEngineSpec) (d Differences) {
	rule, pod := rules[0], &spec.Template.Spec
	switch codes := rule.OnExitCodes; {
	case rule.Action == batchv1.PodFailurePolicyActionIgnore:
		d.addIf(true, path+".action", "a failure cannot be ignored: each retry of work that may have started counts towards backoffLimit")
	case !slices.ContainsFunc(rules, failsTheJob):
		// It only says what happens anyway.
	case codes == nil:
		d.addIf(true, path+".onPodConditions", "a pod's conditions do not decide whether it is retried")
	case codes.ContainerName == nil:
		d.addIf(len(pod.InitContainers)+len(pod.Containers) > 1, path+".onExitCodes",
			"it sees one exit code, and none of an init container or a sidecar; set containerName to "+runnerOf(spec))
	default:
		d.addIf(*codes.ContainerName != runnerOf(spec) || len(spec.WorkContainers) > 0, path+".onExitCodes.containerName",
			"it sees only the exit code of the runner or work container that fails first")
	}
	return d
}

func decides(spec *v1alpha1.RunEngineSpec, container string) bool {
	return container == runnerOf(spec) || slices.Contains(spec.WorkContainers, container)
}

func failsTheJob(rule batchv1.PodFailurePolicyRule) bool {
	return rule.Action == batchv1.PodFailurePolicyActionFailJob || rule.Action == batchv1.PodFailurePolicyActionFailIndex
}

// failsOn goes by the first rule that matches.
func failsOn(rules []batchv1.PodFailurePolicyRule, code int32) bool {
	for _, rule := range rules {
		if slices.Contains(rule.OnExitCodes.Values, code) == (rule.OnExitCodes.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn) {
			return failsTheJob(rule)
		}
	}
	return false
}
