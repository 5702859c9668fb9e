package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// callKind is one call of a plain run.
type callKind struct {
	name string
	make func(*plainRun, context.Context) error
}

// callKinds are in the order of a run.
var callKinds = []callKind{
	{"The user's create", func(r *plainRun, ctx context.Context) error { return r.client.Create(ctx, r.engine) }},
	{"Adding the finalizer", (*plainRun).addFinalizer},
	{"The two lists of freezes", (*plainRun).listFreezes},
	{"The pod's create, and the node's three writes", (*plainRun).createPod},
	{"The list of Jobs", (*plainRun).listJobs},
	{"The outcome, as an update", (*plainRun).updateStatus},
	{"A later status, as an update", (*plainRun).updateMessage},
	{"A later status, as a patch of one field", (*plainRun).patchMessage},
	{"An event", (*plainRun).recordEvent},
	{"Reading the log", (*plainRun).readLog},
	{"The record", (*plainRun).createRecord},
	{"Releasing the pod", (*plainRun).releasePod},
	{"Removing the finalizer", (*plainRun).removeFinalizer},
}

func (k callKind) figures() (cpu, allocated, stored, watched figure) {
	name := figure(k.name)
	return name + ": API server's CPU, ms", name + ": its allocations, KiB", name + ": bytes to etcd", name + ": bytes to a watcher"
}

func callCostRows() (rows []figure) {
	for _, kind := range callKinds {
		cpu, allocated, stored, watched := kind.figures()
		rows = append(rows, cpu, allocated, stored, watched)
	}
	return rows
}

// callCosts takes many runs through one call at a time, with no controller.
func callCosts(count int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.runModel(ctx, a.command); err != nil {
			return nil, err
		}
		model, err := readModel(ctx, a, a.config)
		if err != nil {
			return nil, err
		}
		runs := make([]plainRun, count)
		for i := range runs {
			runs[i] = plainRun{client: a.Client, engine: a.run(fmt.Sprint("costs-", i), exitAtOnce).(*v1alpha1.RunEngine), sample: model}
		}
		measured := figures{}
		for _, kind := range callKinds {
			if err := a.costOf(ctx, kind, runs, measured); err != nil {
				return nil, fmt.Errorf("%s: %w", kind.name, err)
			}
		}
		return measured, nil
	}
}

// costOf reads the meter twice at first, to take off what a reading costs.
func (a *arena) costOf(ctx context.Context, kind callKind, runs []plainRun, into figures) error {
	idle, idleErr := a.meter.read(ctx)
	before, beforeErr := a.meter.read(ctx)
	callsErr := inParallel(ctx, len(runs), func(i int) error { return kind.make(&runs[i], ctx) })
	nodeErr := expect.Poll(ctx, "the node", func() error {
		return expect.That(runs[0].pod == nil || a.node.exited.Load() > int64(len(runs)), "it is still at work")
	})
	after, afterErr := a.meter.read(ctx)
	each := func(measure func(usage) float64) float64 {
		return max(0, measure(after)-2*measure(before)+measure(idle)) / float64(len(runs))
	}
	cpu, allocated, stored, watched := kind.figures()
	into[cpu], into[allocated] = 1000*each(func(u usage) float64 { return u.serverSeconds }), each(func(u usage) float64 { return u.serverAllocated })/1024
	into[stored], into[watched] = each(func(u usage) float64 { return u.storedBytes }), each(func(u usage) float64 { return u.watchedBytes })
	return cmp.Or(idleErr, beforeErr, callsErr, nodeErr, afterErr)
}

func (r *plainRun) updateMessage(ctx context.Context) error {
	r.status = r.status.DeepCopy()
	r.status.Message += " Updated."
	return r.updateStatus(ctx)
}

func (r *plainRun) patchMessage(ctx context.Context) error {
	patch, err := json.Marshal(map[string]map[string]string{"metadata": {"resourceVersion": r.engine.ResourceVersion}, "status": {"message": "Patched."}})
	return cmp.Or(err, r.client.Status().Patch(ctx, r.engine, client.RawPatch(types.MergePatchType, patch)))
}
