//go:build e2e

package e2e

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/testing/expect"
)

// withCart makes a Deployment of one pod, and lets the namespace's pods use those tools.
func (ns *namespace) withCart(tools ...string) {
	ns.t.Helper()
	ns.kubectl("create", "deployment", "cart", "--image="+busyboxImage, "--", "sh", "-c", "trap exit TERM; httpd -p 8080 -h /etc; sleep 86400 & wait")
	for _, tool := range tools {
		ns.kubectl("create", "rolebinding", tool, "--clusterrole=runengine-tool-"+tool, "--serviceaccount="+ns.name+":default")
	}
}

func (ns *namespace) awaitReplicas(name string, replicas int32) {
	ns.t.Helper()
	deployment := &appsv1.Deployment{ObjectMeta: named(name)}
	ns.await(deployment, "to be scaled", func() bool { return *deployment.Spec.Replicas == replicas })
}

func (ns *namespace) policies() int {
	ns.t.Helper()
	var policies networkingv1.NetworkPolicyList
	ns.must(api.List(ns.ctx, &policies, client.InNamespace(ns.name)))
	return len(policies.Items)
}

func (ns *namespace) wantCartRestored(engine *v1alpha1.RunEngine, replicas int32) {
	ns.t.Helper()
	deployment := &appsv1.Deployment{ObjectMeta: named("cart")}
	ns.must(ns.read(deployment))
	expect.Equal(ns.t, "replicas", *deployment.Spec.Replicas, replicas)
	expect.Equal(ns.t, "the note of the undo", deployment.Annotations["runengine.dev/undo-scale"], "")
	expect.Equal(ns.t, "policies", ns.policies(), 0)
	expect.Equal(ns.t, "targets that are still changed", len(enginestate.ChangedTargets(&engine.Status)), 0)
	ns.wantCondition(engine, v1alpha1.ConditionCleanedUp, metav1.ConditionTrue)
}

func toolStep(name string, words ...string) v1alpha1.Step {
	return v1alpha1.Step{Name: name, Tool: words}
}

// test/tools kills a tool before and after each of its calls. These are the ways in which a pod ends with no chance to undo anything.
func TestATargetIsRestoredWhenAToolsPodIsKilled(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		kill func(ns *namespace, pod string)
		want v1alpha1.Reason
	}{
		"by SIGKILL": {want: v1alpha1.ReasonRunnerFailed, kill: func(ns *namespace, _ string) {
			ns.signalProcess("KILL", "/tools scale deployment/cart --namespace="+ns.name)
		}},
		"with its report": {want: v1alpha1.ReasonRunnerLost, kill: func(ns *namespace, pod string) {
			ns.kubectl("patch", "pod", pod, "--type=json", "--patch", `[{"op": "remove", "path": "/metadata/finalizers"}]`)
			ns.signalProcess("STOP", "/tools scale deployment/cart --namespace="+ns.name)
			ns.delete(ns.pod(pod), client.GracePeriodSeconds(0))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			ns := parallel(t)
			ns.withCart("scale")
			engine := ns.submit(ns.withSteps("outage", toolStep("outage", "scale", "deployment/cart", "--namespace="+ns.name, "--to=0", "--for=1h")))
			ns.awaitReplicas("cart", 0)
			ns.awaitRunning(engine, 1)
			tc.kill(ns, engine.Status.PodName)
			ns.awaitOutcome(engine, 1, failed(tc.want))
			ns.wantCartRestored(engine, 1)
		})
	}
}

func TestAMistakeInTheLastToolIsFoundBeforeTheFirstChangesAnything(t *testing.T) {
	ns := parallel(t)
	ns.withCart("scale")
	engine := ns.submit(ns.withSteps("typo", toolStep("outage", "scale", "deployment/cart", "--to=0"), toolStep("cut", "isolate", "--selectr=app=cart")))
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonInvalidSpec))
	expect.Contains(t, "the message", engine.Status.Message, "step cut", "selectr")

	ns.edit(engine, func() { engine.Spec.Steps[1].Tool[1] = "--selector=app=cart" })
	ns.awaitOutcome(engine, 2, failed(v1alpha1.ReasonInvalidSpec))
	expect.Contains(t, "the message", engine.Status.Message, "runengine-tool-isolate")
	ns.wantCartRestored(engine, 1)
}

func TestToolsRunInARestrictedNamespaceBeforeTheUsersTeardown(t *testing.T) {
	ns := parallel(t)
	ns.withCart("scale", "watch-ready")
	ns.awaitRollout("cart")
	address := ns.pods(client.MatchingLabels{"app": "cart"})[0].Status.PodIP
	ns.kubectl("label", "namespace", ns.name, "pod-security.kubernetes.io/enforce=restricted")
	engine := ns.submit(ns.withSteps("restricted",
		v1alpha1.Step{Name: "pick", Args: []string{"echo runengine: output APP=cart >/dev/termination-log"}},
		toolStep("grow", "scale", "deployment/$(RUNENGINE_OUTPUT_APP)", "--to=2"),
	).Cleanup(v1alpha1.CleanupSpec{Teardown: &v1alpha1.Teardown{Args: []string{"echo had $RUNENGINE_OUTPUT_REPLICAS_BEFORE"}}}).Spec(func(spec *v1alpha1.RunEngineSpec) {
		spec.Guards = []v1alpha1.Guard{{Container: "slo", Tool: []string{"watch-http", "http://" + address + ":8080/hosts", "--timeout=1m"}}}
		spec.Template.Spec.SecurityContext = &corev1.PodSecurityContext{
			RunAsUser: new(int64(1000)), RunAsNonRoot: new(true), SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		}
		spec.Template.Spec.Containers[0].SecurityContext = &corev1.SecurityContext{AllowPrivilegeEscalation: new(false), Capabilities: &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}}}
	}))
	ns.awaitOutcome(engine, 1, completed)
	expect.Equal(t, "the teardown's log", ns.logs(engine.Status.Teardown.PodName), "had 1\n")
	ns.wantCartRestored(engine, 1)
}

func TestDeletePodsChecksThatTheyRecover(t *testing.T) {
	ns := parallel(t)
	ns.withCart("delete-pods")
	ns.awaitRollout("cart")
	before := ns.pods(client.MatchingLabels{"app": "cart"})[0]
	engine := ns.submit(ns.withSteps("kill", toolStep("kill", "delete-pods", "-l", "app=cart"), toolStep("miss", "delete-pods", "-l", "app=crat")))
	ns.awaitOutcome(engine, 1, failed(v1alpha1.ReasonRunnerFailed))
	expect.Equal(t, "the outputs", engine.Status.Outputs, map[string]string{"PODS_DELETED": "1"})
	expect.Contains(t, "the message", engine.Status.Message, "In step miss", "app=crat")
	ns.awaitGone(&before)
}
