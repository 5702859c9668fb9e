package snapshot

import (
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/runner"
)

// Settings are the manager's options as decisions use them.
type Settings struct {
	DefaultImage         string
	HelperImage          string
	PodChecks            diagnose.Checks
	InspectReadiness     bool
	CleanupResources     []schema.GroupResource
	WatchSecrets         bool
	DefaultRecords       int32
	ClusterLocks         []string
	ClusterLockNamespace string
	Sinks                []sinks.Sink
	RecordsBudget        int64
	RecordPatience       time.Duration
	// ShortQueue is the most workers that all keep their pods.
	ShortQueue int32
	// AtomicRelists is false if a cache takes a new list in one by one, through a state that never was.
	AtomicRelists bool
}

// Observed is the cluster as it was last seen: in the cache, and from then on in the
// answers to the pass's calls.
type Observed struct {
	Settings Settings
	// ServingSince is when this manager made its first pass of any engine.
	ServingSince time.Time
	Engine       *v1alpha1.RunEngine
	// FoundWorkers are those of the engine's status when the pass began.
	FoundWorkers []v1alpha1.WorkerStatus
	// Present describes the inputs that a run would be made from now, and Inputs are those.
	// Each is nil until it is read, if the inputs are too large for the cache.
	Present *Present
	Inputs  *runner.Inputs
	Objects cleanup.Inventory
	// Requests are the RunRequests for the engine's name that the cache shows as unfinished, or as news for a sink.
	Requests []*v1alpha1.RunRequest
	// OnlyCached is true while Objects are just the cache's pods and Jobs.
	OnlyCached bool

	// places spares a large run a search for each of its pods. An entry is checked before it is believed.
	places map[string]int
}

// Pod returns the run's pod of that name, or nil.
func (o *Observed) Pod(name string) *corev1.Pod {
	pods := o.Objects.Pods
	if i, known := o.places[name]; known && i < len(pods) && pods[i].Name == name {
		return pods[i]
	}
	if i := slices.IndexFunc(pods, func(pod *corev1.Pod) bool { return pod.Name == name }); i >= 0 {
		return pods[i]
	}
	return nil
}

// IndexPods makes Pod quick, for the pods as they are now.
func (o *Observed) IndexPods() {
	const few = 8
	if len(o.Objects.Pods) <= few {
		return
	}
	o.places = make(map[string]int, len(o.Objects.Pods))
	for i, pod := range o.Objects.Pods {
		o.places[pod.Name] = i
	}
}

// Jobs are swept whether they are declared or not.
var Jobs = batchv1.Resource("jobs")

// DeclaredResources are spec.cleanup.resources without pods and Jobs, which are always swept. An
// edit can add a kind to a run that may have had a pod, and takes none away.
func (o *Observed) DeclaredResources() []schema.GroupResource {
	var declared []schema.GroupResource
	entries, status := o.Engine.Spec.Cleanup.Resources, &o.Engine.Status
	if hadPod := status.MayHaveStarted || status.PodName != ""; status.Settings != nil && hadPod && !status.Phase.Final() {
		entries = slices.Concat(status.Settings.Resources, entries)
	}
	for _, entry := range entries {
		resource := schema.GroupResource{Group: entry.Group, Resource: entry.Resource}
		if resource != corev1.Resource("pods") && resource != Jobs && !slices.Contains(declared, resource) {
			declared = append(declared, resource)
		}
	}
	return declared
}

// OwnerReference names the engine as an owner that is no controller.
func (o *Observed) OwnerReference() metav1.OwnerReference {
	return metav1.OwnerReference{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.Kind, Name: o.Engine.Name, UID: o.Engine.UID}
}

// Run names one run among those of all engines.
type Run struct {
	Engine types.NamespacedName
	UID    types.UID
	Number int32
}

// RunOf names the run in the status.
func RunOf(engine *v1alpha1.RunEngine, status *v1alpha1.RunEngineStatus) Run {
	return Run{types.NamespacedName{Namespace: engine.Namespace, Name: engine.Name}, engine.UID, status.Run}
}

// OpenRequests are the observed ones, with what the pass has read or written in place of the cache's.
func (s *Snapshot) OpenRequests() (requests []*v1alpha1.RunRequest) {
	for _, cached := range s.Requests {
		if request, _ := s.Request(cached.UID); request != nil {
			requests = append(requests, request)
		}
	}
	return requests
}

// Request is nil if it is gone. It is not known while the cache lacks it and it has not been read.
func (s *Snapshot) Request(uid types.UID) (request *v1alpha1.RunRequest, known bool) {
	if request, read := s.Fetched.Requests[uid]; read {
		return request, true
	}
	if i := slices.IndexFunc(s.Requests, func(r *v1alpha1.RunRequest) bool { return r.UID == uid }); i >= 0 {
		return s.Requests[i], true
	}
	return nil, false
}
