package integration

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// storedNamespace stands for the world's in a backup.
const storedNamespace = "stored-namespace"

var timestamps = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)

// backup is all that the cluster holds of one engine.
type backup struct {
	Time       metav1.Time                 `json:"time"`
	Engine     v1alpha1.RunEngine          `json:"engine"`
	Pods       []corev1.Pod                `json:"pods,omitempty"`
	Revisions  []appsv1.ControllerRevision `json:"revisions,omitempty"`
	ConfigMaps []corev1.ConfigMap          `json:"configMaps,omitempty"`
	Records    []v1alpha1.RunRecord        `json:"records,omitempty"`
	Locks      []v1alpha1.RunLock          `json:"locks,omitempty"`
	Markers    []v1alpha1.RunMarker        `json:"markers,omitempty"`
	Jobs       []batchv1.Job               `json:"jobs,omitempty"`
	Requests   []v1alpha1.RunRequest       `json:"requests,omitempty"`
	Freezes    []v1alpha1.RunFreeze        `json:"freezes,omitempty"`
}

func (b *backup) objects() []client.Object {
	objects := []client.Object{&b.Engine}
	for i := range b.Pods {
		objects = append(objects, &b.Pods[i])
	}
	for i := range b.Revisions {
		objects = append(objects, &b.Revisions[i])
	}
	for i := range b.ConfigMaps {
		objects = append(objects, &b.ConfigMaps[i])
	}
	for i := range b.Records {
		objects = append(objects, &b.Records[i])
	}
	for i := range b.Locks {
		objects = append(objects, &b.Locks[i])
	}
	for i := range b.Markers {
		objects = append(objects, &b.Markers[i])
	}
	for i := range b.Jobs {
		objects = append(objects, &b.Jobs[i])
	}
	for i := range b.Requests {
		objects = append(objects, &b.Requests[i])
	}
	for i := range b.Freezes {
		objects = append(objects, &b.Freezes[i])
	}
	return objects
}

func (e *engine) backUp(file string) {
	w := e.w
	var pods corev1.PodList
	var configMaps corev1.ConfigMapList
	var locks v1alpha1.RunLockList
	var markers v1alpha1.RunMarkerList
	w.must(errors.Join(admin.List(w.ctx, &locks, client.InNamespace(w.namespace)), admin.List(w.ctx, &markers, client.InNamespace(w.namespace))))
	w.refresh(e.RunEngine)
	w.must(admin.List(w.ctx, &pods, client.InNamespace(w.namespace)))
	w.must(admin.List(w.ctx, &configMaps, client.InNamespace(w.namespace)))
	b := backup{Time: metav1.Now(), Engine: *e.DeepCopy(), Pods: pods.Items, Revisions: w.revisions(), ConfigMaps: configMaps.Items, Records: w.records()}
	var jobs batchv1.JobList
	w.must(admin.List(w.ctx, &jobs, client.InNamespace(w.namespace)))
	var requests v1alpha1.RunRequestList
	w.must(admin.List(w.ctx, &requests, client.InNamespace(w.namespace)))
	var freezes v1alpha1.RunFreezeList
	w.must(admin.List(w.ctx, &freezes, client.InNamespace(w.namespace)))
	b.Locks, b.Markers, b.Jobs, b.Requests, b.Freezes = locks.Items, markers.Items, jobs.Items, requests.Items, freezes.Items
	for _, object := range b.objects() {
		object.SetManagedFields(nil)
		object.SetResourceVersion("")
	}
	text, err := yaml.Marshal(b)
	w.must(err)
	w.must(os.MkdirAll(filepath.Dir(file), 0o755))
	w.must(os.WriteFile(file, bytes.ReplaceAll(text, []byte(w.namespace), []byte(storedNamespace)), 0o644))
}

// restore puts a backup into the world as if it had just been taken. It fails if the
// present types or CRD lose any of the engine.
func (w *world) restore(file string) *engine {
	text, err := os.ReadFile(file)
	w.must(err)
	var b backup
	w.must(yaml.Unmarshal(text, &b))
	age := time.Since(b.Time.Time)
	moved := timestamps.ReplaceAllStringFunc(strings.ReplaceAll(string(text), storedNamespace, w.namespace), func(stamp string) string {
		then, err := time.Parse(time.RFC3339, stamp)
		w.must(err)
		return then.Add(age).Format(time.RFC3339)
	})
	w.must(yaml.UnmarshalStrict([]byte(moved), &b))
	for _, object := range b.objects() {
		w.plant(object)
	}

	e := &engine{RunEngine: b.Engine.DeepCopy(), w: w}
	w.refresh(e.RunEngine)
	expect.Equal(w.t, "the served spec", e.Spec, b.Engine.Spec)
	expect.Equal(w.t, "the served status", e.Status, b.Engine.Status)
	w.journal.catchUp()
	return e
}

// plant writes to etcd, because the API server would give the object a new UID.
func (w *world) plant(object client.Object) {
	kind, err := admin.GroupVersionKindFor(object)
	w.must(err)
	object.GetObjectKind().SetGroupVersionKind(kind)
	folder := strings.ToLower(kind.Kind) + "s"
	if kind.Group == v1alpha1.GroupVersion.Group {
		folder = path.Join(kind.Group, folder)
	}
	value, err := json.Marshal(object)
	w.must(err)
	put, err := json.Marshal(map[string][]byte{"key": []byte(path.Join("/registry", folder, w.namespace, object.GetName())), "value": value})
	w.must(err)
	response, err := http.Post(etcdURL.JoinPath("v3", "kv", "put").String(), "application/json", bytes.NewReader(put))
	w.must(err)
	defer response.Body.Close()
	expect.Equal(w.t, "etcd's answer", response.StatusCode, http.StatusOK)
}
