package packing

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	goruntime "runtime"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/randfill"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
)

func TestWhatIsUnpackedIsWhatWasPacked(t *testing.T) {
	var packer Packer
	filler := randfill.NewWithSeed(1).NilChance(0.5).NumElements(0, 2).Funcs(func(*[]metav1.ManagedFieldsEntry, randfill.Continue) {})
	var originals, all []runtime.Object
	for i := range 100 {
		engine, pod := &v1alpha1.RunEngine{}, &corev1.Pod{}
		filler.Fill(engine)
		filler.Fill(pod)
		engine.Status.Phase, engine.Status.ObservedGeneration, pod.Status.Phase, pod.TypeMeta = v1alpha1.PhaseFailed, engine.Generation, corev1.PodFailed, metav1.TypeMeta{}
		if i%4 == 0 {
			engine.Status = v1alpha1.RunEngineStatus{ObservedGeneration: -1, Phase: v1alpha1.PhaseInitialized}
		}
		originals, all = append(originals, engine.DeepCopy(), pod.DeepCopy()), append(all, packer.Pack(engine), packer.Pack(pod))
	}
	goruntime.GC()
	for i, packed := range all {
		got := packed.(unpacker).unpack()
		if !equality.Semantic.DeepEqual(got, originals[i]) || digest.Of(got) != digest.Of(originals[i]) || digest.OfEmptyFields(got) != digest.OfEmptyFields(originals[i]) {
			t.Fatalf("-packed +unpacked:\n%s", cmp.Diff(originals[i], got))
		}
	}
}

func TestAnEngineThatCouldNotBeUnpackedStaysWhole(t *testing.T) {
	engine := &v1alpha1.RunEngine{}
	if err := json.Unmarshal([]byte(`{"spec": {"template": {"metadata": {"creationTimestamp": "9999-12-31T23:59:59-01:00"}}}, "status": {"phase": "Failed"}}`), engine); err != nil {
		t.Fatal(err)
	}
	if got := new(Packer).Pack(engine); got != engine {
		t.Errorf("got a %T", got)
	}
}

func finishedPod(name, version string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: name, ResourceVersion: version},
		Spec:       corev1.PodSpec{NodeName: "node-of-" + name}, Status: corev1.PodStatus{Phase: corev1.PodSucceeded},
	}
}

type listOnly struct{ *cache.ListWatch }

func (listOnly) IsWatchListSemanticsUnSupported() bool { return true }

func TestAnInformersUsersGetWholeObjects(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		changes := watch.NewFake()
		inner := cache.NewSharedIndexInformer(listOnly{&cache.ListWatch{
			ListWithContextFunc: func(context.Context, metav1.ListOptions) (runtime.Object, error) {
				return &corev1.PodList{Items: []corev1.Pod{*finishedPod("a", "1"), *finishedPod("b", "1")}}, nil
			},
			WatchFuncWithContext: func(context.Context, metav1.ListOptions) (watch.Interface, error) { return changes, nil },
		}}, &corev1.Pod{}, 0, cache.Indexers{})
		pods, seen := Informer(inner, &Packer{}), map[string][]string{}
		see := func(what string, object any) {
			pod := object.(*corev1.Pod)
			seen[pod.Spec.NodeName] = append(seen[pod.Spec.NodeName], what+pod.ResourceVersion)
		}
		_, err := pods.AddEventHandler(cache.ResourceEventHandlerFuncs{
			AddFunc: func(o any) { see("added ", o) }, UpdateFunc: func(_, o any) { see("changed ", o) }, DeleteFunc: func(o any) { see("deleted ", o) },
		})
		byNode := cache.Indexers{"node": func(o any) ([]string, error) { return []string{o.(*corev1.Pod).Spec.NodeName}, nil }}
		if err := errors.Join(err, pods.AddIndexers(byNode), pods.SetTransform(func(o any) (any, error) { return o, nil })); err != nil {
			t.Fatal(err)
		}
		go pods.RunWithContext(t.Context())
		changes.Modify(finishedPod("a", "2"))
		changes.Delete(finishedPod("b", "3"))
		synctest.Wait()
		goruntime.GC()

		if diff := cmp.Diff(map[string][]string{"node-of-a": {"added 1", "changed 2"}, "node-of-b": {"added 1", "deleted 3"}}, seen); diff != "" {
			t.Errorf("the handler's calls (-want +got):\n%s", diff)
		}
		if indexed, err := pods.GetIndexer().ByIndex("node", "node-of-a"); err != nil || !cmp.Equal(indexed, []any{finishedPod("a", "2")}) {
			t.Errorf("the index gives %v, %v", indexed, err)
		}
		if stored := fmt.Sprintf("%T", inner.GetStore().List()[0]); stored == "*v1.Pod" {
			t.Errorf("the store has a %s", stored)
		}
	})
}
