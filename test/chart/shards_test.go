package chart

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestEachShardGetsADeploymentAndABudget(t *testing.T) {
	values, err := os.ReadFile(filepath.Join(root, "config", "shards.yaml"))
	expect.NoError(t, err)
	all := render(t, "ops", string(values))
	expect.Equal(t, "Deployments", keys(all, "Deployment/"), []string{"Deployment/ops/runengine-manager-batch", "Deployment/ops/runengine-manager-rest"})
	for name, selector := range map[string]string{"batch": "shard=batch", "rest": "shard notin (batch)"} {
		spec := find[appsv1.Deployment](t, all, "Deployment/ops/runengine-manager-"+name).Spec
		expect.Equal(t, "flags", spec.Template.Spec.Containers[0].Args, []string{"--leader-elect", "--metrics-bind-address=:8443", "--watch-selector=" + selector})
		own := map[string]string{"app.kubernetes.io/name": "runengine", "runengine.dev/shard": name}
		expect.Equal(t, "the pods' labels", spec.Template.Labels, own)
		expect.Equal(t, "the selector", spec.Selector.MatchLabels, own)
		expect.Equal(t, "the budget's", find[policyv1.PodDisruptionBudget](t, all, "PodDisruptionBudget/ops/runengine-manager-"+name).Spec.Selector.MatchLabels, own)
	}
}

func TestOnlyShardsMayUpdateAnyLease(t *testing.T) {
	for shards, want := range map[string]bool{"[]": false, "[{name: a, selector: a}]": true} {
		rules := find[rbacv1.Role](t, render(t, "ops", "shards: "+shards), "Role/ops/runengine-leader-election").Rules
		expect.Equal(t, shards, slices.ContainsFunc(rules, func(rule rbacv1.PolicyRule) bool {
			return slices.Contains(rule.Verbs, "update") && len(rule.ResourceNames) == 0
		}), want)
	}
}

func TestMistakenShardsAreRefused(t *testing.T) {
	for shards, want := range map[string]string{
		"[{name: a}]":                "selector",
		"[{name: a, selector: ' '}]": "selector",
		"[{name: a, selector: x}, {name: a, selector: '!x'}]": "a repeats",
		"[{name: a, selector: x}, {name: b, selector: x}]":    "b repeats",
	} {
		_, err := helmTemplate(t, "ops", "shards: "+shards)
		expect.Contains(t, shards, fmt.Sprint(err), want)
	}
}
