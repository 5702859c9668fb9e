package main

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/apicall"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/runner"
)

// modelRun names an engine that the manager has run, whose status a plainRun copies.
const modelRun = "model"

// plainRun makes the calls that the manager makes for a run. It decides nothing.
type plainRun struct {
	sample
	client client.Client
	engine *v1alpha1.RunEngine
	pod    *corev1.Pod
}

// sample is what all plain runs share.
type sample struct {
	status *v1alpha1.RunEngineStatus
	record *v1alpha1.RunRecord
	pods   typedcorev1.PodInterface
}

// The runs share their reads as the manager's do.
var (
	jobFinder   cleanup.JobFinder
	freezeLists apicall.Batches[struct{}, struct{}]
)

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

func readModel(ctx context.Context, from client.Reader, config *rest.Config) (sample, error) {
	core, err := typedcorev1.NewForConfig(config)
	if err != nil {
		return sample{}, err
	}
	engine, record := &v1alpha1.RunEngine{}, &v1alpha1.RunRecord{}
	if err := from.Get(ctx, client.ObjectKey{Namespace: namespace, Name: modelRun + "-0"}, engine); err != nil {
		return sample{}, err
	}
	return sample{&engine.Status, record, core.Pods(namespace)}, from.Get(ctx, client.ObjectKey{Namespace: namespace, Name: engine.Status.Record.Name}, record)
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

func (r *plainRun) listJobs(ctx context.Context) error {
	_, err := jobFinder.Any(ctx, r.client, cleanup.Query{Namespace: namespace, EngineUID: r.engine.UID})
	return err
}

func (r *plainRun) recordEvent(ctx context.Context) error {
	return r.client.Create(ctx, &eventsv1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, GenerateName: r.engine.Name + "-"}, EventTime: metav1.NowMicro(),
		ReportingController: "runengine", ReportingInstance: "bench", Type: corev1.EventTypeNormal, Action: "Finish", Reason: v1alpha1.EventRunCompleted, Note: r.status.Message,
		Regarding: corev1.ObjectReference{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.Kind, Namespace: namespace, Name: r.engine.Name, UID: r.engine.UID},
	})
}

func (r *plainRun) listFreezes(ctx context.Context) error {
	var lists errgroup.Group
	for _, in := range []string{namespace, managersNamespace} {
		lists.Go(func() error {
			_, err := freezeLists.Read(ctx, in, struct{}{}, func([]struct{}) (none struct{}, _ error) {
				return none, r.client.List(ctx, &v1alpha1.RunFreezeList{}, client.InNamespace(in))
			})
			return err
		})
	}
	return lists.Wait()
}

func (r *plainRun) readLog(ctx context.Context) error {
	_, err := r.pods.GetLogs(r.pod.Name, &corev1.PodLogOptions{Container: r.pod.Spec.Containers[0].Name}).DoRaw(ctx)
	return err
}

func (r *plainRun) createRecord(ctx context.Context) error {
	copied := r.record.DeepCopy()
	copied.ObjectMeta = metav1.ObjectMeta{Namespace: namespace, Name: r.pod.Name, Labels: copied.Labels, Annotations: copied.Annotations}
	return r.client.Create(ctx, copied)
}
