package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/pkg/runner"
)

// Copies have names and a namespace as long as their model's, so that a pod's protobuf stays whole.
const (
	copiedRun      = "old-model"
	copyName       = "old-%07d"
	copysNamespace = "archive"
	// copiesPerWrite keeps within etcd's 128 operations for a transaction.
	copiesPerWrite = 64
)

// amongFinished starts the manager beside finished engines with their pods, and restarts it.
func amongFinished(engines int, memory, newRun, writes figure) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		if _, err := a.complete(ctx, copiedRun, 1); err != nil {
			return nil, err
		}
		if _, err := a.meter.settled(ctx); err != nil {
			return nil, err
		}
		if err := a.storeCopies(ctx, engines); err != nil {
			return nil, err
		}
		first, err := a.peakOnceIdle(ctx)
		if err != nil {
			return nil, err
		}
		led, err := restart(ctx, a)
		if err != nil {
			return nil, err
		}
		if _, err := a.complete(ctx, "newcomer", 1); err != nil {
			return nil, err
		}
		served := time.Since(led)
		second, err := a.peakOnceIdle(ctx)
		if err != nil {
			return nil, err
		}
		changed, err := a.changedCopies(ctx, engines)
		return figures{memory: max(first, second), newRun: milliseconds(served), writes: changed}, errors.Join(err, a.profiler.save(ctx, "heap", "heap?gc=1").Wait())
	}
}

// changedCopies counts the engines and pods that were written again, or deleted.
func (a *arena) changedCopies(ctx context.Context, copies int) (changed float64, _ error) {
	for _, kind := range []string{engineKeys, podKeys} {
		var found struct{ KVs []struct{ Version string } }
		keys := keyRange{Key: []byte(kind + copysNamespace + "/"), End: []byte(kind + copysNamespace + "0"), KeysOnly: true}
		if err := callEtcd(ctx, a.meter.etcd, "range", keys, &found); err != nil {
			return 0, err
		}
		changed += float64(copies - len(found.KVs))
		for _, object := range found.KVs {
			if object.Version != "1" {
				changed++
			}
		}
	}
	return changed, nil
}

// peakOnceIdle waits until the controller has looked at all that it was sent.
func (a *arena) peakOnceIdle(ctx context.Context) (float64, error) {
	last := -1.0
	if err := wait.PollUntilContextCancel(ctx, quietTime, true, func(context.Context) (bool, error) {
		used, err := a.controller.cpuSeconds()
		idle := used-last < quietTime.Seconds()/50
		last = used
		return idle, err
	}); err != nil {
		return 0, err
	}
	return a.controller.peakMiB()
}

const engineKeys, podKeys = "/registry/runengine.dev/runengines/", "/registry/pods/"

type keyRange struct {
	Key      []byte `json:"key"`
	End      []byte `json:"range_end,omitempty"`
	KeysOnly bool   `json:"keys_only,omitempty"`
}

type keyValue struct {
	Key   []byte `json:"key"`
	Value []byte `json:"value"`
}

// storeCopies writes a finished run into etcd many times over. Running as many would take an hour.
func (a *arena) storeCopies(ctx context.Context, count int) error {
	model := &v1alpha1.RunEngine{}
	if err := a.Get(ctx, types.NamespacedName{Namespace: namespace, Name: copiedRun + "-0"}, model); err != nil {
		return err
	}
	var stored []keyValue
	for _, key := range []string{engineKeys + namespace + "/" + model.Name, podKeys + namespace + "/" + model.Status.PodName} {
		var found struct{ KVs []keyValue }
		if err := callEtcd(ctx, a.meter.etcd, "range", keyRange{Key: []byte(key)}, &found); err != nil {
			return err
		}
		stored = append(stored, found.KVs...)
	}
	for first := 0; first < count; first += copiesPerWrite {
		var puts []map[string]keyValue
		for i := first; i < min(count, first+copiesPerWrite); i++ {
			renamed := renamer(model, fmt.Sprintf(copyName, i))
			for _, object := range stored {
				puts = append(puts, map[string]keyValue{"requestPut": {[]byte(renamed.Replace(string(object.Key))), []byte(renamed.Replace(string(object.Value)))}})
			}
		}
		if err := callEtcd(ctx, a.meter.etcd, "txn", map[string][]map[string]keyValue{"success": puts}, &struct{}{}); err != nil {
			return err
		}
	}
	return nil
}

func renamer(model *v1alpha1.RunEngine, name string) *strings.Replacer {
	origin := runner.Origin{Engine: types.NamespacedName{Name: name}, UID: uuid.NewUUID(), Run: 1, Attempt: 1}
	return strings.NewReplacer(
		model.Status.PodName, origin.PodName(), model.Name, name, string(model.UID), string(origin.UID), string(model.Status.Attempts[0].PodUID), string(uuid.NewUUID()),
		// As a key, in JSON and as field 3 of protobuf. The word is also in other names.
		"/"+namespace+"/", "/"+copysNamespace+"/", `:"`+namespace+`"`, `:"`+copysNamespace+`"`, "\x1a\x07"+namespace, "\x1a\x07"+copysNamespace,
	)
}

func callEtcd[Request, Answer any](ctx context.Context, etcd endpoint, method string, request Request, answer *Answer) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	answered, err := etcd.call(ctx, http.MethodPost, "/v3/kv/"+method, bytes.NewReader(body))
	if err != nil {
		return err
	}
	return json.Unmarshal(answered.Bytes(), answer)
}
