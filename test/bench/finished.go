package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/pkg/runner"
)

// Copies have names and a namespace as long as their model's, so that a pod's protobuf stays whole.
const (
	modelName      = "old-model-%d"
	copyName       = "old-%07d"
	copysNamespace = "archive"
	// shapes is how many models there are, each with a longer template than the last.
	shapes = 8
	// copiesPerWrite keeps within etcd's 128 operations for a transaction.
	copiesPerWrite = 64
)

// finishedFigures are the rows of one trial among finished engines.
type finishedFigures struct{ listed, newRun, relisted, relistTime, stop, writes figure }

func finishedFiguresOf(engines string) finishedFigures {
	return finishedFigures{
		listed:     figure(engines + " finished engines that differ, with their pods: peak memory through a restart, MiB"),
		newRun:     figure("Beside the " + engines + ": from the Lease to a new run's end, ms"),
		relisted:   figure("Beside the " + engines + ": peak memory through a relist, MiB"),
		relistTime: figure("Beside the " + engines + ": the controller's CPU for the relist, s"),
		stop:       figure("Beside the " + engines + ": from a stop during the relist to the deletion of its pod, ms"),
		writes:     figure("Writes to the " + engines),
	}
}

func (f finishedFigures) rows() []figure {
	return []figure{f.listed, f.newRun, f.relisted, f.relistTime, f.stop, f.writes}
}

// amongFinished restarts the manager beside finished engines with their pods, and then has it list them again.
func amongFinished(engines int, rows finishedFigures) workload {
	return func(ctx context.Context, a *arena) (figures, error) {
		relay, err := a.startRelay()
		if err != nil {
			return nil, err
		}
		defer func() { a.controller.stop(); relay.Close() }()
		if err := a.open(ctx); err != nil {
			return nil, err
		}
		if err := a.storeCopies(ctx, engines); err != nil {
			return nil, err
		}
		// Once the manager has them all, so has the API server's cache.
		if _, err := a.peakOnceIdle(ctx); err != nil {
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
		running := a.run("running", dieSlowly)
		if err := a.Create(ctx, running); err != nil {
			return nil, err
		}
		listed, err := a.peakOnceIdle(ctx)
		cpuBefore, cpuErr := a.controller.cpuSeconds()
		if err := errors.Join(err, cpuErr, a.profiler.save(ctx, "heap", "heap?gc=1").Wait()); err != nil {
			return nil, err
		}
		var stopped time.Duration
		saveProfiles := a.profiler.start(ctx)
		if err := errors.Join(relay.forceRelist(ctx, func() (err error) { stopped, err = a.timeStop(ctx, running); return err }), saveProfiles()); err != nil {
			return nil, err
		}
		if _, err := a.complete(ctx, "latecomer", 1); err != nil {
			return nil, err
		}
		relisted, peakErr := a.peakOnceIdle(ctx)
		cpu, cpuErr := a.controller.cpuSeconds()
		changed, err := a.changedCopies(ctx, engines)
		return figures{
			rows.listed: listed, rows.newRun: milliseconds(served), rows.relisted: relisted, rows.relistTime: cpu - cpuBefore, rows.stop: milliseconds(stopped), rows.writes: changed,
		}, errors.Join(peakErr, cpuErr, err)
	}
}

// timeStop ends when the run's pod is being deleted.
func (a *arena) timeStop(ctx context.Context, run client.Object) (time.Duration, error) {
	began := time.Now()
	if err := a.Patch(ctx, run, client.RawPatch(types.MergePatchType, []byte(a.stopPatch))); err != nil {
		return 0, err
	}
	slot := runner.Slot{Engine: client.ObjectKeyFromObject(run), UID: run.GetUID(), Run: 1, Attempt: 1}
	err := wait.PollUntilContextCancel(ctx, 50*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		var pod corev1.Pod
		err := a.Get(ctx, client.ObjectKey{Namespace: namespace, Name: slot.PodName()}, &pod)
		return pod.DeletionTimestamp != nil, err
	})
	return time.Since(began), err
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

// storeCopies writes finished runs straight into etcd. Running as many would take an hour.
func (a *arena) storeCopies(ctx context.Context, count int) error {
	models, err := a.runModels(ctx)
	if err != nil {
		return err
	}
	for first := 0; first < count; first += copiesPerWrite {
		var puts []map[string]keyValue
		for i := first; i < min(count, first+copiesPerWrite); i++ {
			for _, object := range models[i%shapes].copy(fmt.Sprintf(copyName, i)) {
				puts = append(puts, map[string]keyValue{"requestPut": object})
			}
		}
		if err := callEtcd(ctx, a.meter.etcd, "txn", map[string][]map[string]keyValue{"success": puts}, &struct{}{}); err != nil {
			return err
		}
	}
	return nil
}

// finishedRun is the model of its copies.
type finishedRun struct {
	engine v1alpha1.RunEngine
	// words are those of its template.
	words []string
	// stored is the engine and its pod, as etcd has them.
	stored []keyValue
}

func (a *arena) runModels(ctx context.Context) ([]finishedRun, error) {
	models := make([]finishedRun, shapes)
	if _, err := a.awaitSuccesses(ctx, shapes, func(i int) client.Object {
		models[i].words = randomWords(8 + 6*i)
		return a.newRun(metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprintf(modelName, i)}, templateOf(models[i].words))
	}); err != nil {
		return nil, err
	}
	if _, err := a.meter.settled(ctx); err != nil {
		return nil, err
	}
	for i := range models {
		engine := &models[i].engine
		if err := a.Get(ctx, types.NamespacedName{Namespace: namespace, Name: fmt.Sprintf(modelName, i)}, engine); err != nil {
			return nil, err
		}
		for _, key := range []string{engineKeys + namespace + "/" + engine.Name, podKeys + namespace + "/" + engine.Status.PodName} {
			var found struct{ KVs []keyValue }
			if err := callEtcd(ctx, a.meter.etcd, "range", keyRange{Key: []byte(key)}, &found); err != nil {
				return nil, err
			}
			models[i].stored = append(models[i].stored, found.KVs...)
		}
	}
	return models, nil
}

// randomWords are the worst case for compression. Each has 26 letters.
func randomWords(count int) []string {
	words := make([]string, count)
	for i := range words {
		words[i] = strings.ToLower("w" + rand.Text()[:25])
	}
	return words
}

// templateOf makes an image and an argument of the first two words, and a variable of each further two.
func templateOf(words []string) corev1.PodTemplateSpec {
	spec := podSpec(exitAtOnce)
	container := &spec.Containers[0]
	container.Image, container.Args = "registry.invalid/"+words[0], words[1:2]
	for pair := range slices.Chunk(words[2:], 2) {
		container.Env = append(container.Env, corev1.EnvVar{Name: pair[0], Value: pair[1]})
	}
	return corev1.PodTemplateSpec{Spec: spec}
}

// copy has its own names, UIDs and digests, and its own words in the template.
func (m *finishedRun) copy(name string) (objects []keyValue) {
	slot := runner.Slot{Engine: types.NamespacedName{Name: name}, UID: uuid.NewUUID(), Run: 1, Attempt: 1}
	words, status := randomWords(len(m.words)), &m.engine.Status
	changes := []string{
		status.PodName, slot.PodName(), m.engine.Name, name, string(m.engine.UID), string(slot.UID), string(status.Attempts[0].PodUID), string(uuid.NewUUID()),
		status.Inputs.Run, digest.Of(runner.Inputs{Template: templateOf(words)}), status.Inputs.Engine, digest.Of(name),
		// As a key, in JSON and as field 3 of protobuf. The word is also in other names.
		"/" + namespace + "/", "/" + copysNamespace + "/", `:"` + namespace + `"`, `:"` + copysNamespace + `"`, "\x1a\x07" + namespace, "\x1a\x07" + copysNamespace,
	}
	for i, word := range words {
		changes = append(changes, m.words[i], word)
	}
	changed := strings.NewReplacer(changes...)
	for _, object := range m.stored {
		objects = append(objects, keyValue{[]byte(changed.Replace(string(object.Key))), []byte(changed.Replace(string(object.Value)))})
	}
	return objects
}

func callEtcd[Question, Answer any](ctx context.Context, etcd endpoint, method string, question Question, answer *Answer) error {
	body, err := json.Marshal(question)
	if err != nil {
		return err
	}
	answered, err := etcd.call(ctx, http.MethodPost, "/v3/kv/"+method, bytes.NewReader(body))
	if err != nil {
		return err
	}
	return json.Unmarshal(answered.Bytes(), answer)
}
