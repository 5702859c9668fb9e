package scenetest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	clienttesting "k8s.io/client-go/testing"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
)

// EngineKey is that of every scene's engine.
var EngineKey = types.NamespacedName{Namespace: "shop", Name: "e"}

// Stage is the API server of a scene: a fake client that names each write, and keeps a
// deleted pod or Job until the story says that it is gone. An object's UID is its name.
type Stage struct {
	T       *testing.T
	Second  int
	client  client.Client
	tracker clienttesting.ObjectTracker
	// created has the objects' names, in the order that lists give them in.
	created     []string
	LastPodName string
	writes      []string
	// Refusal answers every create of a pod, DryRunRefusal every dry run, and the other two every list of that kind.
	Refusal, DryRunRefusal, EventsRefusal, FreezesRefusal error
	// afterDelete and afterRelease happen between that write and the manager's next request.
	AfterDelete, AfterRelease func()
}

func newStage(t *testing.T) *Stage {
	scheme := runtime.NewScheme()
	s := &Stage{T: t, tracker: clienttesting.NewObjectTracker(scheme, serializer.NewCodecFactory(scheme).UniversalDecoder())}
	s.Must(errors.Join(corev1.AddToScheme(scheme), batchv1.AddToScheme(scheme), appsv1.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)))
	mapper := meta.NewDefaultRESTMapper(nil)
	mapper.Add(appsv1.SchemeGroupVersion.WithKind("Deployment"), meta.RESTScopeNamespace)
	builder := fake.NewClientBuilder().WithScheme(scheme).WithRESTMapper(mapper).WithObjectTracker(s.tracker).WithStatusSubresource(&v1alpha1.RunEngine{})
	indexing, err := lifecycle.NewReconciler(lifecycle.Options{}, effect.Cluster{})
	s.Must(errors.Join(err, indexing.AddIndexes(t.Context(), fakeIndexer{builder})))
	s.client = builder.WithInterceptorFuncs(interceptor.Funcs{
		List: s.list, Create: s.create, Patch: s.patch, Delete: s.delete, DeleteAllOf: s.dropInputs, SubResourceUpdate: s.storeStatus,
	}).Build()
	return s
}

type fakeIndexer struct{ *fake.ClientBuilder }

func (f fakeIndexer) IndexField(_ context.Context, kind client.Object, name string, keys client.IndexerFunc) error {
	f.WithIndex(kind, name, keys)
	return nil
}

// Must ends the test on an error.
func (s *Stage) Must(err error) {
	s.T.Helper()
	if err != nil {
		s.T.Fatal(err)
	}
}

// Get returns the stored object of that name.
func Get[T any, P interface {
	*T
	client.Object
}](s *Stage, name string) P {
	s.T.Helper()
	object := P(new(T))
	s.Must(s.client.Get(s.T.Context(), types.NamespacedName{Namespace: EngineKey.Namespace, Name: name}, object))
	return object
}

func (s *Stage) runObjects() (objects []client.Object) {
	for _, list := range []client.ObjectList{&corev1.PodList{}, &batchv1.JobList{}} {
		s.Must(s.client.List(s.T.Context(), list))
		s.Must(meta.EachListItem(list, func(item runtime.Object) error {
			objects = append(objects, item.(client.Object))
			return nil
		}))
	}
	return objects
}

func (s *Stage) resourceOf(object client.Object) schema.GroupVersionResource {
	kind, err := apiutil.GVKForObject(object, s.client.Scheme())
	s.Must(err)
	resource, _ := meta.UnsafeGuessKindToResource(kind)
	return resource
}

// Add stores an object as it is.
func (s *Stage) Add(object client.Object) {
	object.SetUID(types.UID(object.GetName()))
	object.SetGeneration(1)
	object.SetResourceVersion("1")
	object.SetCreationTimestamp(pt.At(s.Second))
	s.created = append(s.created, object.GetName())
	s.Must(s.tracker.Add(object))
}

// Replace goes past the fake client, which would drop an object as soon as no finalizer holds it.
func (s *Stage) Replace(object client.Object) {
	version, err := strconv.Atoi(object.GetResourceVersion())
	s.Must(err)
	object.SetResourceVersion(strconv.Itoa(version + 1))
	s.Must(s.tracker.Update(s.resourceOf(object), object, object.GetNamespace()))
}

// wrote leaves "1-2" of the name of the pod of run 1, attempt 2, and "1-2-t3" of its third teardown's.
func (s *Stage) wrote(action cleanup.Action, object client.Object) {
	name := strings.Replace(object.GetName(), "teardown-", "t", 1)
	if parts := strings.SplitN(name, "-", 3); len(parts) == 3 && parts[0] == EngineKey.Name {
		name = parts[2]
	}
	s.writes = append(s.writes, fmt.Sprint(action, " ", name))
}

func (s *Stage) list(ctx context.Context, c client.WithWatch, list client.ObjectList, opts ...client.ListOption) error {
	if _, ofEvents := list.(*corev1.EventList); ofEvents {
		return s.EventsRefusal
	}
	if _, ofFreezes := list.(*v1alpha1.RunFreezeList); ofFreezes && s.FreezesRefusal != nil {
		return s.FreezesRefusal
	}
	s.Must(c.List(ctx, list, opts...))
	items, err := meta.ExtractListWithAlloc(list)
	s.Must(err)
	age := func(item runtime.Object) int { return slices.Index(s.created, item.(client.Object).GetName()) }
	slices.SortFunc(items, func(a, b runtime.Object) int { return cmp.Compare(age(a), age(b)) })
	return meta.SetList(list, items)
}

func (s *Stage) create(ctx context.Context, c client.WithWatch, object client.Object, opts ...client.CreateOption) error {
	if len(opts) > 0 {
		return s.DryRunRefusal
	}
	switch object := object.(type) {
	case *authorizationv1.SelfSubjectAccessReview:
		object.Status.Allowed = true
		return nil
	case *v1alpha1.RunMarker:
		s.writes = append(s.writes, "take marker")
		return c.Create(ctx, object, opts...)
	case *appsv1.ControllerRevision:
		s.writes = append(s.writes, map[bool]string{false: "save inputs", true: "save values"}[strings.Contains(object.GetName(), "-values-")])
		return c.Create(ctx, object, opts...)
	}
	s.wrote("create", object)
	if s.Refusal == nil {
		s.LastPodName = object.GetName()
		s.Add(object)
	}
	return s.Refusal
}

func (s *Stage) dropInputs(ctx context.Context, c client.WithWatch, kind client.Object, opts ...client.DeleteAllOfOption) error {
	s.writes = append(s.writes, "drop inputs")
	return c.DeleteAllOf(ctx, kind, opts...)
}

func (s *Stage) storeStatus(ctx context.Context, c client.Client, _ string, object client.Object, opts ...client.SubResourceUpdateOption) error {
	status := object.(*v1alpha1.RunEngine).Status
	if !equality.Semantic.DeepEqual(status, Get[v1alpha1.RunEngine](s, object.GetName()).Status) {
		s.writes = append(s.writes, fmt.Sprintf("%s/%s", status.Phase, status.Reason))
	}
	return c.Status().Update(ctx, object, opts...)
}

func (s *Stage) delete(ctx context.Context, c client.WithWatch, object client.Object, opts ...client.DeleteOption) error {
	if _, isEngine := object.(*v1alpha1.RunEngine); isEngine {
		s.writes = append(s.writes, "delete engine")
		return c.Delete(ctx, object, opts...)
	}
	s.Must(c.Get(ctx, client.ObjectKeyFromObject(object), object))
	grace := (&client.DeleteOptions{}).ApplyOptions(opts).GracePeriodSeconds
	if ptr.Deref(grace, 1) == 0 {
		s.wrote(cleanup.Abandon, object)
	} else {
		s.wrote(cleanup.Delete, object)
		object.SetDeletionTimestamp(new(pt.At(s.Second + int(ptr.Deref(grace, 0)))))
	}
	object.SetDeletionGracePeriodSeconds(grace)
	s.Replace(object)
	if s.AfterDelete != nil {
		s.AfterDelete()
	}
	return nil
}

func (s *Stage) patch(ctx context.Context, c client.WithWatch, object client.Object, patch client.Patch, _ ...client.PatchOption) error {
	if engine, isEngine := object.(*v1alpha1.RunEngine); isEngine {
		return s.patchEngine(ctx, c, engine, patch)
	}
	data, err := patch.Data(object)
	s.Must(errors.Join(err, c.Get(ctx, client.ObjectKeyFromObject(object), object)))
	before := object.DeepCopyObject().(client.Object)
	stored, err := json.Marshal(before)
	s.Must(err)
	patched, err := strategicpatch.StrategicMergePatch(stored, data, object)
	reflect.ValueOf(object).Elem().SetZero()
	s.Must(errors.Join(err, json.Unmarshal(patched, object)))
	s.Replace(object)

	pod, isPod := object.(*corev1.Pod)
	switch {
	case len(object.GetOwnerReferences()) > len(before.GetOwnerReferences()):
		s.wrote(cleanup.Adopt, object)
	case len(object.GetLabels()) > len(before.GetLabels()):
		s.wrote(cleanup.Label, object)
	case isPod && !podstatus.HasOutcomeFinalizer(pod):
		s.wrote(cleanup.Release, object)
		if s.AfterRelease != nil {
			s.AfterRelease()
		}
	default:
		s.wrote(cleanup.Halt, object)
	}
	return nil
}

// patchEngine names no write that changes nothing.
func (s *Stage) patchEngine(ctx context.Context, c client.Client, engine *v1alpha1.RunEngine, patch client.Patch) error {
	switch before := Get[v1alpha1.RunEngine](s, engine.Name); {
	case engine.Spec.EngineState != "":
		s.writes = append(s.writes, "answer")
		engine.Generation++
	case enginestate.HasFinalizer(engine) && !enginestate.HasFinalizer(before):
		s.writes = append(s.writes, "add finalizer")
	case !enginestate.HasFinalizer(engine) && enginestate.HasFinalizer(before):
		s.writes = append(s.writes, "remove finalizer")
	}
	return c.Patch(ctx, engine, patch)
}
