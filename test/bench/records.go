package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/record"
	"github.com/runengine/runengine/test/internal/expect"
)

const logBytes = 10 << 10

// withRecords is a contender whose every run has a record.
func withRecords(c contender) contender {
	c.command = append(slices.Clone(c.command), "--default-records=30")
	return c
}

// recordedBurst is a burst whose pods have logs.
func recordedBurst(runs int) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		stop, err := serveLogs(ctx, a)
		if err != nil {
			return nil, err
		}
		defer stop()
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
		return figures{recordedRate: measured[burstRate], recordedWrites: measured[writesPerRun], recordedMemory: measured[burstMemory]}, nil
	}
}

// serveLogs is the node's kubelet, as far as logs go.
func serveLogs(ctx context.Context, a *arena) (stop func(), err error) {
	var log []byte
	for len(log) < logBytes {
		log = fmt.Appendf(log, "%s migrated row %d of tenant %x\n", time.Now().Format(time.RFC3339Nano), rand.Int32(), rand.Int64())
	}
	kubelet := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(log) }))
	address := kubelet.Listener.Addr().(*net.TCPAddr)
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "node"}}
	node.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: address.IP.String()}}
	node.Status.DaemonEndpoints.KubeletEndpoint.Port = int32(address.Port)
	if err := a.Create(ctx, node); err != nil {
		kubelet.Close()
		return nil, err
	}
	return kubelet.Close, nil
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
	old := record.Of(engine, status)
	old.Logs = []v1alpha1.RecordedLog{{Pod: old.Name, Role: v1alpha1.RoleRunner, Data: make([]byte, 3<<10)}}
	terms := record.Terms{Keep: 30, Expires: time.Now().Add(time.Duration(min(i, 1)) * 24 * time.Hour), Sealed: true}
	terms.Bytes, terms.ContentBytes = record.Size(old)
	old.Annotations = map[string]string{record.AnnotationTerms: terms.String()}
	return old
}
