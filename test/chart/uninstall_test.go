package chart

import (
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestUninstallFirstChecksTheServedNamespacesAsTheManager(t *testing.T) {
	for values, want := range map[string][]string{"": {"check-uninstall"}, `watchNamespaces: ["123", shop]`: {"check-uninstall", "123", "shop"}} {
		output, err := helmTemplate(t, "ops", values)
		expect.NoError(t, err)
		all := parse(t, output)
		check, manager := find[batchv1.Job](t, all, "Job/ops/runengine-uninstall-check"), managerPod(t, all)
		pod := check.Spec.Template
		expect.Equal(t, "the hook", check.Annotations["helm.sh/hook"], "pre-delete")
		expect.Equal(t, "its arguments", pod.Spec.Containers[0].Args, want)
		expect.Equal(t, "its image and account", []string{pod.Spec.Containers[0].Image, pod.Spec.ServiceAccountName},
			[]string{manager.Spec.Containers[0].Image, manager.Spec.ServiceAccountName})
		expect.Equal(t, "its labels, which the managers' selector must not match", pod.Labels, map[string]string{"app.kubernetes.io/name": "runengine-uninstall-check"})
	}
}

func TestOnlyTheCRDsAndTheirPoliciesOutliveTheRelease(t *testing.T) {
	for key, object := range render(t, "ops", "", stablePolicies) {
		stays := strings.HasPrefix(key, "CustomResourceDefinition/") || strings.HasPrefix(key, "ValidatingAdmissionPolicy")
		expect.Equal(t, "whether Helm keeps "+key, object.GetAnnotations()["helm.sh/resource-policy"] == "keep", stays)
	}
}
