package main

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/runengine/runengine/api/v1alpha1"
)

// floorOf is a controller that shows how fast the manager could be at best. It is this program, run with -floor.
func floorOf(engines contender, self string) contender {
	engines.name, engines.model, engines.command = floor, engines.command, []string{self, "-floor"}
	return engines
}

// floorOfQueues needs no model.
func floorOfQueues(jobs contender, self string) contender {
	jobs.name, jobs.command = floor, []string{self, "-floor"}
	return jobs
}

// withoutSchema shows what no change to the CRD could improve on.
func withoutSchema(work workload) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		crd := &metav1.PartialObjectMetadata{
			TypeMeta:   metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"},
			ObjectMeta: metav1.ObjectMeta{Name: "runengines." + v1alpha1.GroupVersion.Group},
		}
		const patch = `[{"op": "remove", "path": "/spec/versions/0/selectableFields"}, {"op": "replace", "path": "/spec/versions/0/schema/openAPIV3Schema", "value": {
			"type": "object", "x-kubernetes-preserve-unknown-fields": true,
			"properties": {"status": {"type": "object", "x-kubernetes-preserve-unknown-fields": true, "x-kubernetes-map-type": "atomic"}}}}]`
		if err := a.Patch(ctx, crd, client.RawPatch(types.JSONPatchType, []byte(patch))); err != nil {
			return nil, err
		}
		// The API server ends the watches on a kind whose CRD has changed, after five seconds.
		time.Sleep(10 * time.Second)
		measured, err := work(ctx, a)
		return figures{
			rateWithoutSchema: measured[burstRate], sustainedWithoutSchema: measured[sustainedRate], serverWithoutSchema: measured[serverPerRun],
		}, err
	}
}

// chore is what is next to do for one run.
type chore struct {
	run   types.UID
	stage int
}

const (
	toBegin = iota
	toEnd
	toRelease
)

// floorController makes a plain run's calls, with no care for faults.
type floorController struct {
	chores priorityqueue.PriorityQueue[chore]
	runs   sync.Map
}

// lockedRun makes the end of a pod wait for the answer to its create.
type lockedRun struct {
	sync.Mutex
	plainRun
}

func runFloor(ctx context.Context, kubeconfig string) error {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	config.QPS = -1
	c, clientErr := client.New(config, client.Options{Scheme: scheme})
	watches, cacheErr := cache.New(config, cache.Options{Scheme: scheme, DefaultTransform: cache.TransformStripManagedFields()})
	if err := errors.Join(clientErr, cacheErr); err != nil {
		return err
	}
	model, err := readModel(ctx, c, config)
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	f := &floorController{chores: priorityqueue.New[chore](floor)}
	seeEngine := func(engine *v1alpha1.RunEngine) {
		if !engine.Status.Phase.Final() && len(engine.Finalizers) == 0 {
			f.runs.Store(engine.UID, &lockedRun{plainRun: plainRun{client: c, engine: engine.DeepCopy(), sample: model}})
			f.chores.Add(chore{engine.UID, toBegin})
		}
	}
	seePod := func(pod *corev1.Pod) {
		if pod.Status.Phase == corev1.PodSucceeded && len(pod.Finalizers) > 0 && len(pod.OwnerReferences) == 1 {
			f.chores.Add(chore{pod.OwnerReferences[0].UID, toEnd})
		}
	}
	running, ctx := errgroup.WithContext(ctx)
	if err := errors.Join(watch(ctx, watches, &v1alpha1.RunEngine{}, seeEngine), watch(ctx, watches, &corev1.Pod{}, seePod), serveQueues(ctx, c, watches, running)); err != nil {
		return err
	}
	context.AfterFunc(ctx, f.chores.ShutDown)
	running.Go(func() error { return watches.Start(ctx) })
	for range clients {
		running.Go(func() error { return f.work(ctx) })
	}
	return running.Wait()
}

func (f *floorController) work(ctx context.Context) error {
	for next, closed := f.chores.Get(); !closed; next, closed = f.chores.Get() {
		stored, _ := f.runs.Load(next.run)
		if err := f.do(ctx, next, stored.(*lockedRun)); err != nil {
			return err
		}
		f.chores.Done(next)
	}
	return nil
}

func (f *floorController) do(ctx context.Context, next chore, run *lockedRun) error {
	run.Lock()
	defer run.Unlock()
	switch next.stage {
	case toBegin:
		return cmp.Or(run.addFinalizer(ctx), run.listFreezes(ctx), run.createPod(ctx), run.recordEvent(ctx))
	case toEnd:
		defer f.chores.AddWithOpts(priorityqueue.AddOpts{Priority: new(handler.LowPriority)}, chore{next.run, toRelease})
		return cmp.Or(run.listJobs(ctx), run.updateStatus(ctx), run.recordEvent(ctx))
	}
	defer f.runs.Delete(next.run)
	return cmp.Or(run.readLog(ctx), run.createRecord(ctx), run.releasePod(ctx), run.removeFinalizer(ctx))
}
