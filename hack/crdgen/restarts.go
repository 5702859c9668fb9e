package main

import apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

const useRetry = "; to try again after a failure, set spec.retry.limit"

var noRestartRules = apiextensionsv1.ValidationRule{Rule: "false", Message: "remove restartPolicyRules" + useRetry}

// restartRules keep a kubelet from starting the work again. No kubebuilder comment reaches these fields,
// and a rule on the template would cost every write a copy of the pod's schema.
var restartRules = map[string]apiextensionsv1.ValidationRule{
	".spec.template.spec.restartPolicy": {
		Rule: "self in ['', 'Never']", Message: "must be Never or left out, so that the runner cannot start twice" + useRetry,
	},
	".spec.template.spec.containers[].restartPolicy":          {Rule: "self == 'Never'", Message: "remove restartPolicy" + useRetry},
	".spec.template.spec.containers[].restartPolicyRules":     noRestartRules,
	".spec.template.spec.initContainers[].restartPolicy":      {Rule: "self != 'OnFailure'", Message: "remove restartPolicy OnFailure" + useRetry},
	".spec.template.spec.initContainers[].restartPolicyRules": noRestartRules,
}

func refuseRestarts(n node) error {
	if rule, ok := restartRules[n.path]; ok {
		n.schema.XValidations = append(n.schema.XValidations, rule)
	}
	return nil
}
