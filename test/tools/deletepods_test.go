package tools

import (
	"fmt"
	"syscall"
	"testing"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	kill          = "delete-pods -l app=cart"
	killUnchecked = kill + " --recover-within 0"
)

// replacing plays the pods' controller.
func (w *world) replacing(changes ...func(*corev1.Pod)) option {
	return through(func(c *call) {
		c.forward()
		if c.write > 0 {
			w.createPod(fmt.Sprint("new-", c.write), changes...)
		}
	})
}

func TestDeletePodsHitsANumberOrAShare(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]int{"": 1, "--count 2": 2, "--percent 1": 1, "--percent 50": 2, "--percent 100 --evict": 3} {
		t.Run(flags, func(t *testing.T) {
			w := worldWithPods(t, "delete-pods", 3)
			w.start(killUnchecked+" "+flags).exits(0).reports().outputs("PODS_DELETED", fmt.Sprint(want))
			expect.Equal(t, "the pods left", len(w.pods()), 3-want)
		})
	}
}

func TestDeletePodsSparesWhatIsOwnOrEndingOrUnselected(t *testing.T) {
	w := worldWithPods(t, "delete-pods", 1)
	w.createPod("runner", ownPod)
	w.createPod("finished", func(pod *corev1.Pod) { pod.Status.Phase = corev1.PodSucceeded })
	w.createPod("web", func(pod *corev1.Pod) { pod.Labels = app("web") })
	w.createPod("ending", onANode)
	w.deletePod("ending")

	w.start(kill+" --dry-run", readOnly).exits(0).logs("Would delete 1 of the 1 pods of app=cart in " + w.namespace + ": cart-0.")
	w.start(kill+" --count 2", readOnly).fails("--count is 2", "has only 1")
	w.start(killUnchecked+" --percent 100").exits(0).outputs("PODS_DELETED", "1")
	expect.Equal(t, "the pods left", w.pods(), []string{"finished", "runner", "web"})

	w.start(kill, readOnly).fails("nothing matches app=cart")
	w.start(kill+" --dry-run", readOnly).fails("nothing matches app=cart")
	w.start("delete-pods -l $(APP)", withEnv("APP", " "), readOnly).fails("would match every pod")
}

func TestDeletePodsRefusesAPodThatNothingWouldBringBack(t *testing.T) {
	w := newWorld(t, "delete-pods")
	w.createPod("bare", onANode, func(pod *corev1.Pod) { pod.OwnerReferences = nil })
	w.start(kill, readOnly).fails("pod bare has no controller")

	w.start(killUnchecked + " --grace-period 7").exits(0)
	pod, err := admin.CoreV1().Pods(w.namespace).Get(w.ctx, "bare", metav1.GetOptions{})
	expect.NoError(t, err)
	expect.Equal(t, "its grace period", pod.DeletionGracePeriodSeconds, new(int64(7)))
}

func TestDeletePodsWaitsForReadyReplacements(t *testing.T) {
	w := newWorld(t, "delete-pods")
	w.createPods(2, onANode)
	w.start(kill+" --recover-within 1ms", w.replacing(unready)).
		failsItsStep("did not recover within 1ms", "2 of 2 pods, and 1 of 2 ready").outputs("PODS_DELETED", "1")

	waiting := w.start(kill + " --percent 100").logs("Waiting for 2 pods, with 1 ready")
	w.createPod("late-1")
	w.createPod("late-2", unready)
	waiting.exits(0).logs("have recovered")

	w.start(kill).logs("Waiting for").signal(syscall.SIGTERM).exits(exitStopped).outputs("PODS_DELETED", "1")
}

func TestDeletePodsRepeatsUntilARoundDoesNotRecover(t *testing.T) {
	w := worldWithPods(t, "delete-pods", 2)
	replacingTwo := through(func(c *call) {
		c.forward()
		if c.write == 1 || c.write == 2 {
			w.createPod(fmt.Sprint("later-", c.write))
		}
	})
	w.start(kill+" --every 1ms --for 1h --recover-within 1ms", replacingTwo).failsItsStep("did not recover").outputs("PODS_DELETED", "3")
	w.start(kill+" --every 1h --for 1h", w.replacing()).exits(0).outputs("PODS_DELETED", "1")
}

func TestDeletePodsNeverHitsANewPodOfTheSameName(t *testing.T) {
	w := worldWithPods(t, "delete-pods", 1)
	for _, words := range []string{killUnchecked, killUnchecked + " --evict"} {
		replaced := beforeWrite(1, func() { w.deletePod("cart-0"); w.createPod("cart-0") })
		w.start(words, replaced).fails("only 0 of 1 pods")
		expect.Equal(t, "the pods left", w.pods(), []string{"cart-0"})

		answerLost := atWrite(1, func(c *call) { c.forward(); w.createPod("cart-0"); c.loseAnswer() })
		w.start(words, answerLost).exits(0).outputs("PODS_DELETED", "1")
		expect.Equal(t, "the pods left", w.pods(), []string{"cart-0"})
	}
}

func TestALostAnswerCostsNoSecondPod(t *testing.T) {
	w := worldWithPods(t, "delete-pods", 3)
	w.start(killUnchecked, losingAnswerTo(1)).exits(0).outputs("PODS_DELETED", "1")
	expect.Equal(t, "the pods left", len(w.pods()), 2)
}

func TestAnEvictionWaitsForItsBudget(t *testing.T) {
	w := worldWithPods(t, "delete-pods", 2)
	budgets := admin.PolicyV1().PodDisruptionBudgets(w.namespace)
	_, err := budgets.Create(w.ctx, &policyv1.PodDisruptionBudget{
		ObjectMeta: metav1.ObjectMeta{Name: "cart"},
		Spec:       policyv1.PodDisruptionBudgetSpec{Selector: selecting("cart"), MinAvailable: new(intstr.FromInt32(2))},
	}, metav1.CreateOptions{})
	w.must(err)
	allow := func(disruptions int) {
		status := fmt.Appendf(nil, `{"status":{"observedGeneration":1,"disruptionsAllowed":%d,"currentHealthy":2,"desiredHealthy":2}}`, disruptions)
		_, err := budgets.Patch(w.ctx, "cart", types.MergePatchType, status, metav1.PatchOptions{}, "status")
		w.must(err)
	}

	allow(0)
	w.start(killUnchecked+" --evict --evict-within 1ms").fails("its budget did not allow that", "disruption budget cart")
	expect.Equal(t, "the pods left", len(w.pods()), 2)

	waiting := w.start(killUnchecked + " --evict").logs("Waiting for a PodDisruptionBudget")
	allow(1)
	waiting.exits(0).outputs("PODS_DELETED", "1")
}
