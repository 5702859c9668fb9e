package chart

import (
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestTheRightsForJobsCanBeLeftOut(t *testing.T) {
	expect.Equal(t, "roles when off", keys(render(t, "ops", "jobs: {enabled: false}"), "ClusterRole/runengine-jobs"), []string{})
	find[rbacv1.Role](t, render(t, "ops", "watchNamespaces: [shop]"), "Role/shop/runengine-jobs")
}
