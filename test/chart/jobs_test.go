package chart

import (
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	batchv1 "k8s.io/api/batch/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/internal/testing/expect"
)

// These tell helm template what a cluster serves.
const (
	stablePolicies = "--api-versions=admissionregistration.k8s.io/v1/MutatingAdmissionPolicy"
	betaPolicies   = "--api-versions=admissionregistration.k8s.io/v1beta1/MutatingAdmissionPolicy"
)

func TestTheRightsForJobsCanBeLeftOut(t *testing.T) {
	expect.Equal(t, "roles when off", keys(render(t, "ops", "jobs: {enabled: false}"), "ClusterRole/runengine-jobs"), []string{})
	find[rbacv1.Role](t, render(t, "ops", "watchNamespaces: [shop]"), "Role/shop/runengine-jobs")
}

func TestChartWithMutatingPoliciesMatchesConfig(t *testing.T) {
	wantSameInstallation(t, render(t, "runengine-system", "", betaPolicies, stablePolicies), kustomize(t, "manage-jobs", "name-callers"))
	wantSameInstallation(t, render(t, "runengine-system", "", betaPolicies), kustomize(t, "manage-jobs-v1beta1", "name-callers-v1beta1"))
}

func TestNoJobIsHandedToAManagerThatWouldNotRunIt(t *testing.T) {
	for _, values := range []string{"jobs: {enabled: false}", "admissionPolicy: {enabled: false}"} {
		expect.Equal(t, "policies with "+values, keys(render(t, "ops", values, stablePolicies), "MutatingAdmissionPolicy/runengine-manage-jobs"), []string{})
	}
	all := render(t, "ops", `watchNamespaces: ["123", shop]`, stablePolicies)
	binding := find[admissionv1.MutatingAdmissionPolicyBinding](t, all, "MutatingAdmissionPolicyBinding/runengine-manage-jobs-ops")
	find[admissionv1.MutatingAdmissionPolicy](t, all, "MutatingAdmissionPolicy/"+binding.Spec.PolicyName)
	expect.Equal(t, "its namespaces", binding.Spec.MatchResources.NamespaceSelector.MatchExpressions[0].Values, []string{"123", "shop"})
}

// As a managed Job, it would find its own run under way, and refuse every uninstall.
func TestTheUninstallCheckStaysWithKubernetes(t *testing.T) {
	output, err := helmTemplate(t, "ops", "")
	expect.NoError(t, err)
	expect.Equal(t, "managedBy", find[batchv1.Job](t, parse(t, output), "Job/ops/runengine-uninstall-check").Spec.ManagedBy, new(batchv1.JobControllerName))
}
