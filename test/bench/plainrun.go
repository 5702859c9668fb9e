package main

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/runner"
)

// modelRun names an engine that the manager has run, whose status a plainRun copies.
const modelRun = "model"

// plainRun makes the writes without which a run would break a promise. It decides nothing.
type plainRun struct {
	client client.Client
	engine *v1alpha1.RunEngine
	pod    *corev1.Pod
	status *v1alpha1.RunEngineStatus
}

// runModel leaves no controller running.
func (a *arena) runModel(ctx context.Context, manager []string) (err error) {
	a.controller, err = startProcess(ctx, manager, a.kubeconfig)
	if err != nil {
		return err
	}
	defer a.controller.stop()
	if _, err = a.complete(ctx, modelRun, 1); err == nil {
		_, err = a.meter.settled(ctx)
	}
	return err
}

func readModel(ctx context.Context, from client.Reader) (*v1alpha1.RunEngine, error) {
	model := &v1alpha1.RunEngine{}
	return model, from.Get(ctx, client.ObjectKey{Namespace: namespace, Name: modelRun + "-0"}, model)
}

func (r *plainRun) addFinalizer(ctx context.Context) error {
	return r.setFinalizers(ctx, fmt.Sprintf("[%q]", v1alpha1.FinalizerCleanup))
}

func (r *plainRun) removeFinalizer(ctx context.Context) error {
	return r.setFinalizers(ctx, "null")
}

func (r *plainRun) setFinalizers(ctx context.Context, list string) error {
	patch := fmt.Appendf(nil, `{"metadata":{"finalizers":%s,"resourceVersion":%q}}`, list, r.engine.ResourceVersion)
	answer := &metav1.PartialObjectMetadata{ObjectMeta: r.engine.ObjectMeta}
	answer.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(v1alpha1.Kind))
	err := r.client.Patch(ctx, answer, client.RawPatch(types.MergePatchType, patch))
	r.engine.ObjectMeta = answer.ObjectMeta
	return err
}

func (r *plainRun) createPod(ctx context.Context) (err error) {
	slot := runner.Slot{Engine: client.ObjectKeyFromObject(r.engine), UID: r.engine.UID, Run: 1, Attempt: 1, Digest: r.status.Inputs.Run}
	r.pod, err = runner.Build(runner.Options{Slot: slot, Inputs: runner.Inputs{Template: *r.engine.Spec.Template}})
	if err != nil {
		return err
	}
	return r.client.Create(ctx, r.pod)
}

func (r *plainRun) updateStatus(ctx context.Context) error {
	r.engine = &v1alpha1.RunEngine{ObjectMeta: r.engine.ObjectMeta, Status: *r.status.DeepCopy()}
	r.engine.ManagedFields = nil
	return r.client.Status().Update(ctx, r.engine)
}

func (r *plainRun) releasePod(ctx context.Context) error {
	r.pod.Status.Phase = corev1.PodSucceeded
	return cleanup.Operation{Action: cleanup.Release, Object: r.pod}.Apply(ctx, r.client)
}
