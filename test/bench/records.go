package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/record"
	"github.com/runengine/runengine/internal/testing/expect"
)

// withoutRecords is a contender whose runs have none, which shows what the default record costs.
func withoutRecords(c contender) contender {
	c.command = append(slices.Clone(c.command), "--default-records=0")
	return c
}

// recordedBurst is a burst that fails unless each run has a whole record.
func recordedBurst(runs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		measured, err := burst(runs)(ctx, a)
		if err != nil {
			return nil, err
		}
		var records v1alpha1.RunRecordList
		if err := a.List(ctx, &records); err != nil {
			return nil, err
		}
		whole := slices.DeleteFunc(records.Items, func(r v1alpha1.RunRecord) bool { return !r.Sealed || record.Problem(&r) != "" || len(r.Logs) == 0 })
		if len(whole) <= runs {
			return nil, fmt.Errorf("%d of %d runs have a whole record", len(whole), runs+1)
		}
		return measured, nil
	}
}

func unrecordedBurst(runs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		measured, err := burst(runs)(ctx, a)
		return figures{
			unrecordedRate: measured[burstRate], unrecordedSustained: measured[sustainedRate], unrecordedWrites: measured[writesPerRun], unrecordedCalls: measured[callsPerRun],
			unrecordedServer: measured[serverAllocated], unrecordedStored: measured[storedPerRun],
			unrecordedController: measured[controllerAllocated], unrecordedMemory: measured[burstMemory],
		}, err
	}
}

// amongRecords takes the peak memory of a start and a first run, beside the records of earlier runs.
func amongRecords(records int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := inParallel(ctx, records, func(i int) error { return a.Create(ctx, oldRecord(i)) }); err != nil {
			return nil, err
		}
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		// One has expired, and goes when the manager has read them all.
		if err := expect.Poll(ctx, "the records to be read", func() error {
			expired := oldRecord(0)
			return expect.That(apierrors.IsNotFound(a.Get(ctx, client.ObjectKeyFromObject(expired), expired)), "an expired one is still there")
		}); err != nil {
			return nil, err
		}
		peak, err := a.controller.peakMiB()
		return figures{besideRecords: peak}, err
	}
}

// oldRecord is one of 20 for its engine. The first has expired.
func oldRecord(i int) *v1alpha1.RunRecord {
	engine := &metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint("nightly-", i/20), UID: types.UID(fmt.Sprintf("%036d", i/20)), CreationTimestamp: metav1.Now()}
	status := &v1alpha1.RunEngineStatus{Run: int32(i%20 + 1), Phase: v1alpha1.PhaseCompleted, Record: &v1alpha1.RecordStatus{Name: fmt.Sprint(engine.Name, "-0fab8a51-", i%20+1)}}
	old := record.Of(&v1alpha1.RunEngine{ObjectMeta: *engine}, status)
	old.Logs = []v1alpha1.RecordedLog{{Pod: old.Name, Role: v1alpha1.RoleRunner, Data: make([]byte, 3<<10)}}
	terms := record.Terms{Keep: 30, Expires: time.Now().Add(time.Duration(min(i, 1)) * 24 * time.Hour), Sealed: true}
	terms.Bytes, terms.ContentBytes = record.Size(old)
	old.Annotations = map[string]string{record.AnnotationTerms: terms.String()}
	return old
}
