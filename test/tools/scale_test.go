package tools

import (
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

const outage = "scale deployment/cart --to 0"

func worldWithCart(t *testing.T) *world {
	t.Helper()
	w := newWorld(t, "scale")
	w.createDeployment("cart", 3)
	return w
}

func (w *world) createStatefulSet(name string, whenScaled appsv1.PersistentVolumeClaimRetentionPolicyType) {
	w.t.Helper()
	claim := corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: "data"}, Spec: corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}},
	}}
	_, err := admin.AppsV1().StatefulSets(w.namespace).Create(w.ctx, &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: appsv1.StatefulSetSpec{
		Replicas: new(int32(3)), Selector: selecting(name), Template: template(name), VolumeClaimTemplates: []corev1.PersistentVolumeClaim{claim},
		PersistentVolumeClaimRetentionPolicy: &appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{WhenScaled: whenScaled},
	}}, metav1.CreateOptions{})
	w.must(err)
}

func (w *world) createReplicaSet(name string, owners []metav1.OwnerReference) {
	w.t.Helper()
	_, err := admin.AppsV1().ReplicaSets(w.namespace).Create(w.ctx, &appsv1.ReplicaSet{
		ObjectMeta: metav1.ObjectMeta{Name: name, OwnerReferences: owners},
		Spec:       appsv1.ReplicaSetSpec{Replicas: new(int32(3)), Selector: selecting(name), Template: template(name)},
	}, metav1.CreateOptions{})
	w.must(err)
}

func TestScaleLeavesEachKindChangedUntilTheTeardown(t *testing.T) {
	w := worldWithCart(t)
	w.createStatefulSet("cart", appsv1.RetainPersistentVolumeClaimRetentionPolicyType)
	w.createReplicaSet("cart", nil)
	for kind, resource := range map[string]string{"Deployment": "deployments", "StatefulSet": "statefulsets", "ReplicaSet": "replicasets"} {
		replicas := func() int32 {
			var scale autoscalingv1.Scale
			w.must(admin.AppsV1().RESTClient().Get().Namespace(w.namespace).Resource(resource).Name("cart").SubResource("scale").Do(w.ctx).Into(&scale))
			return scale.Spec.Replicas
		}
		words := fmt.Sprintf("scale %s/cart --to 1", resource)
		made := w.start(words).exits(0).outputs("REPLICAS_BEFORE", "3")
		expect.Equal(t, "the targets", made.report().Targets, []v1alpha1.TargetStatus{
			{Group: "apps", Kind: kind, Namespace: w.namespace, Name: "cart", State: changed, Data: "scale: replicas=3"},
		})
		expect.Equal(t, kind+" after the step", replicas(), 1)
		w.undo(words, toldOf(made)).exits(0).reports(reverted)
		expect.Equal(t, kind+" after the teardown", replicas(), 3)
	}
}

func TestScaleGoesBackToWhatAnEarlierStepHasLeft(t *testing.T) {
	w := worldWithCart(t)
	first, second := step("half", "scale deployment/cart --to 1"), step("outage", outage+" --for 1ms")
	w.start("scale deployment/cart --to 1", asStep("half")).exits(0)
	w.start(outage+" --for 1ms", losingAnswerTo(2)).exits(0).reports(changed).outputs("REPLICAS_BEFORE", "1")
	w.wantReplicas(1)

	w.start("scale deployment/cart --to 9", asStep("surge")).exits(0)
	w.start("undo", ofTools(first, second, step("surge", "scale deployment/cart --to 9"))).exits(0).reports(reverted)
	w.wantRestored(3)
}

func TestScaleRefusesWhatWouldNotLastOrCouldNotBeUndone(t *testing.T) {
	w := worldWithCart(t)
	w.createStatefulSet("db", appsv1.DeletePersistentVolumeClaimRetentionPolicyType)
	w.createReplicaSet("cart-1", controlledBy("Deployment", "cart"))
	_, err := admin.AutoscalingV1().HorizontalPodAutoscalers(w.namespace).Create(w.ctx, &autoscalingv1.HorizontalPodAutoscaler{
		ObjectMeta: metav1.ObjectMeta{Name: "by-load"},
		Spec: autoscalingv1.HorizontalPodAutoscalerSpec{
			MaxReplicas: 9, ScaleTargetRef: autoscalingv1.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: "cart"},
		},
	}, metav1.CreateOptions{})
	w.must(err)

	for words, reason := range map[string]string{
		"scale deployment/crat --to 0":           `"crat" not found`,
		"scale deployment/crat --to 0 --dry-run": `"crat" not found`,
		"scale deployment/cart --to 1":           "has the autoscaler by-load",
		"scale statefulset/db --to 3":            "has 3 replicas as it is",
		"scale statefulset/db --to 2":            "would delete its volumes",
		"scale replicaset/cart-1 --to 0":         "belongs to deployment/cart",
	} {
		w.start(words, readOnly).fails(reason)
		w.undo(words, readOnly).exits(0).reports()
	}
	w.start("scale statefulset/db --to 4 --for 1ms").exits(0)

	// The autoscaler moves on as soon as the undo has woken it, whose answer is lost.
	w.start(outage+" --for 1ms", atWrite(2, func(c *call) { c.forward(); w.scaleByHand(4); c.loseAnswer() })).exits(0).reports(reverted)
	w.wantRestored(4)
}

func TestScaleWaitsItsTurnBehindAnotherEngine(t *testing.T) {
	w := worldWithCart(t)
	w.start("scale deployment/cart --to 1", withEnv(v1alpha1.EnvUID, "another")).exits(0)
	w.start(outage, readOnly).fails("still scaled by another engine", "scale it back to 3")

	w.scaleByHand(3)
	w.start(outage + " --for 1ms").exits(0)
	w.wantRestored(3)
}

func TestOfTwoEnginesThatScaleAtOnceOneIsRefused(t *testing.T) {
	w := worldWithCart(t)
	overtaken := make(chan struct{})
	slow := w.start(outage, beforeWrite(1, func() { <-overtaken })).logs("Going to scale")
	w.start("scale deployment/cart --to 1", withEnv(v1alpha1.EnvUID, "another")).exitCode()
	close(overtaken)
	slow.fails("still scaled by another engine")
	w.wantReplicas(1)
}

func TestScaleNotesTheReplicasThatItsWriteReplaces(t *testing.T) {
	w := worldWithCart(t)
	w.start(outage+" --for 1ms", beforeWrite(1, func() { w.scaleByHand(5) })).exits(0).outputs("REPLICAS_BEFORE", "5")
	w.wantRestored(5)
}

func TestSomeoneElsesScalingIsLeftAloneAndBlocksNoLaterRun(t *testing.T) {
	t.Parallel()
	for name, when := range map[string]func(*world) option{
		"while it is held":    func(w *world) option { return afterWrite(1, func() { w.scaleByHand(5) }) },
		"just before an undo": func(w *world) option { return beforeWrite(2, func() { w.scaleByHand(5) }) },
		"after a lost answer": func(w *world) option {
			return atWrite(1, func(c *call) { c.forward(); w.scaleByHand(5); c.loseAnswer() })
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := worldWithCart(t)
			w.start(outage+" --for 1ms", when(w)).failsItsStep("someone else").leavesAlone("it has 5 replicas")
			w.undo(outage, readOnly).exits(0).leavesAlone("it has 5 replicas")

			// That it has the tool's number again does not make it the tool's change.
			w.scaleByHand(0)
			w.undo(outage, readOnly).exits(0).leavesAlone("it has 0 replicas")

			w.scaleByHand(4)
			w.undo(outage, inNextRun, readOnly).exits(0).reports()
			w.start(outage+" --for 1ms", inNextRun).exits(0).reports(reverted)
			w.wantRestored(4)
		})
	}
}

func TestAnOutageThatSomeoneEndsEarlyFailsButLeavesNothing(t *testing.T) {
	w := worldWithCart(t)
	w.start(outage+" --for 1ms", afterWrite(1, func() { w.scaleByHand(3) })).failsItsStep("did not last", "scaled it back").reports(reverted)
	w.wantRestored(3)
}

func TestScalingBackKeepsOtherEdits(t *testing.T) {
	w := worldWithCart(t)
	w.start(outage+" --for 1ms", beforeWrite(2, func() { w.patchCart(`{"spec":{"minReadySeconds":7}}`) })).exits(0)
	w.wantRestored(3)
	expect.Equal(t, "minReadySeconds", w.cart().Spec.MinReadySeconds, 7)
}

func TestAWorkloadThatHasLostItsNoteIsNotCalledReverted(t *testing.T) {
	w := worldWithCart(t)
	made := w.start(outage).exits(0)
	w.patchCart(`{"metadata":{"annotations":{"` + noteKey + `":null}}}`)
	w.undo(outage, toldOf(made), readOnly).exits(0).leavesAlone("lacks this run's annotation")

	w.must(admin.AppsV1().Deployments(w.namespace).Delete(w.ctx, "cart", metav1.DeleteOptions{}))
	w.undo(outage, toldOf(made), readOnly).exits(0).leavesAlone("someone has deleted it")
}

func TestScaleWorksUnderARoleForOneWorkload(t *testing.T) {
	w := newWorld(t)
	w.createDeployment("cart", 3)
	w.grant(rbacv1.PolicyRule{APIGroups: []string{"apps"}, Resources: []string{"deployments"}, ResourceNames: []string{"cart"}, Verbs: []string{"get", "patch"}})
	w.grant(rbacv1.PolicyRule{APIGroups: []string{"autoscaling"}, Resources: []string{"horizontalpodautoscalers"}, Verbs: []string{"list"}})
	w.start(outage).exits(0)
	w.undo(outage).exits(0).reports(reverted)
	w.start("scale deployment/web --to 0", readOnly).fails("may not get deployments web, patch deployments web")
}
