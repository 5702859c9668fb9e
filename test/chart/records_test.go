package chart

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/runengine/runengine/internal/testing/expect"
)

func TestRecordsValuesBecomeFlagsAndRights(t *testing.T) {
	wantFlags(t, render(t, "ops", "records: {default: 5, budget: 1Gi}"), "--leader-elect", "--metrics-bind-address=:8443", "--default-records=5", "--records-budget=1Gi")
	for _, none := range []string{"records: {default: 0}", "records: {enabled: false}"} {
		wantFlags(t, render(t, "ops", none), "--leader-elect", "--metrics-bind-address=:8443", "--default-records=0")
	}
	expect.Equal(t, "roles when off", keys(render(t, "ops", "records: {enabled: false}"), "ClusterRole/runengine-records"), []string{})
	find[rbacv1.Role](t, render(t, "ops", "watchNamespaces: [shop]"), "Role/shop/runengine-records")
}

func TestAllCRDsOutliveTheRelease(t *testing.T) {
	all := render(t, "ops", "")
	for _, plural := range []string{"runengines", "runrecords", "runlocks", "runmarkers", "runrequests", "runfreezes"} {
		expect.Equal(t, plural, all["CustomResourceDefinition/"+plural+".runengine.dev"].GetAnnotations()["helm.sh/resource-policy"], "keep")
	}
}

func TestHelperImageFollowsTheManagersImage(t *testing.T) {
	const image = "registry.example:5000/runengine:v2"
	for way, all := range map[string]objects{
		"the chart": render(t, "runengine-system", "image: "+image),
		"Kustomize": build(t, `{resources: [config/default], images: [{name: localhost/runengine/manager, newName: "registry.example:5000/runengine", newTag: v2}]}`),
	} {
		pod := find[appsv1.Deployment](t, all, "Deployment/runengine-system/runengine-manager").Spec.Template
		expect.Equal(t, way, []string{pod.Spec.Containers[0].Image, pod.Annotations["runengine.dev/helper-image"]}, []string{image, image})
	}
}
