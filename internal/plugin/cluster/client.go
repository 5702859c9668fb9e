// Package cluster reads engines, requests, records, locks and freezes, and states the user's intent, for the
// plugin's verbs and its page alike. It knows neither cobra nor a terminal.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/avast/retry-go/v4"
	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/gentype"
	appsv1client "k8s.io/client-go/kubernetes/typed/apps/v1"
	authenticationv1client "k8s.io/client-go/kubernetes/typed/authentication/v1"
	authorizationv1client "k8s.io/client-go/kubernetes/typed/authorization/v1"
	batchv1client "k8s.io/client-go/kubernetes/typed/batch/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// FieldManager does not start with "kubectl", because Flux takes over the fields of those.
const FieldManager = "runengine-cli"

// ErrNoEngine is wrapped where an engine is not found.
var ErrNoEngine = errors.New("there is no engine")

// Client is one namespace of a cluster.
type Client struct {
	Namespace string
	Engines   *gentype.ClientWithList[*v1alpha1.RunEngine, *v1alpha1.RunEngineList]
	records   *gentype.ClientWithList[*v1alpha1.RunRecord, *v1alpha1.RunRecordList]
	Locks     *gentype.ClientWithList[*v1alpha1.RunLock, *v1alpha1.RunLockList]
	Requests  *gentype.ClientWithList[*v1alpha1.RunRequest, *v1alpha1.RunRequestList]
	Freezes   *gentype.ClientWithList[*v1alpha1.RunFreeze, *v1alpha1.RunFreezeList]
	reviews   authenticationv1client.SelfSubjectReviewInterface
	Pods      corev1client.PodInterface
	Batch     batchv1client.BatchV1Interface
	Metadata  metadata.Interface

	listener      follow.Remarker
	writeID       string
	recent        *recentAnswer
	accessReviews authorizationv1client.SelfSubjectAccessReviewInterface
	own           rest.Interface
	parameters    runtime.ParameterCodec
	core          corev1client.CoreV1Interface
	apps          appsv1client.DeploymentsGetter
}

// New makes no call. The listener gets what a read has had to do without, and what a change has done.
func New(config *rest.Config, namespace string, listener follow.Remarker) (*Client, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	httpClient = &http.Client{Timeout: httpClient.Timeout, Transport: renewing{sendingOnce{cmp.Or(httpClient.Transport, http.DefaultTransport)}}}
	scheme := runtime.NewScheme()
	schemeErr := v1alpha1.AddToScheme(scheme)
	own := rest.CopyConfig(config)
	own.APIPath, own.GroupVersion = "/apis", &v1alpha1.GroupVersion
	own.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	engines, enginesErr := rest.RESTClientForConfigAndClient(own, httpClient)
	core, coreErr := corev1client.NewForConfigAndClient(config, httpClient)
	batch, batchErr := batchv1client.NewForConfigAndClient(config, httpClient)
	apps, appsErr := appsv1client.NewForConfigAndClient(config, httpClient)
	objects, objectsErr := metadata.NewForConfigAndClient(config, httpClient)
	users, usersErr := authenticationv1client.NewForConfigAndClient(config, httpClient)
	rights, rightsErr := authorizationv1client.NewForConfigAndClient(config, httpClient)
	if err := errors.Join(schemeErr, enginesErr, coreErr, batchErr, appsErr, objectsErr, usersErr, rightsErr); err != nil {
		return nil, err
	}
	c := &Client{
		Batch: batch, Metadata: objects, reviews: users.SelfSubjectReviews(), accessReviews: rights.SelfSubjectAccessReviews(),
		listener: listener, own: engines, parameters: runtime.NewParameterCodec(scheme), core: core, apps: apps, recent: &recentAnswer{},
	}
	return c.In(namespace), nil
}

// In is another namespace, over the same connection.
func (c *Client) In(namespace string) *Client {
	other := *c
	other.Namespace, other.Pods = namespace, c.core.Pods(namespace)
	other.Engines = gentype.NewClientWithList("runengines", c.own, c.parameters, namespace,
		func() *v1alpha1.RunEngine { return &v1alpha1.RunEngine{} },
		func() *v1alpha1.RunEngineList { return &v1alpha1.RunEngineList{} })
	other.records = gentype.NewClientWithList("runrecords", c.own, c.parameters, namespace,
		func() *v1alpha1.RunRecord { return &v1alpha1.RunRecord{} },
		func() *v1alpha1.RunRecordList { return &v1alpha1.RunRecordList{} })
	other.Locks = gentype.NewClientWithList("runlocks", c.own, c.parameters, namespace,
		func() *v1alpha1.RunLock { return &v1alpha1.RunLock{} },
		func() *v1alpha1.RunLockList { return &v1alpha1.RunLockList{} })
	other.Requests = gentype.NewClientWithList("runrequests", c.own, c.parameters, namespace,
		func() *v1alpha1.RunRequest { return &v1alpha1.RunRequest{} },
		func() *v1alpha1.RunRequestList { return &v1alpha1.RunRequestList{} })
	other.Freezes = gentype.NewClientWithList("runfreezes", c.own, c.parameters, namespace,
		func() *v1alpha1.RunFreeze { return &v1alpha1.RunFreeze{} },
		func() *v1alpha1.RunFreezeList { return &v1alpha1.RunFreezeList{} })
	return &other
}

// Telling is the same namespace with another listener.
func (c *Client) Telling(listener follow.Remarker) *Client {
	other := *c
	other.listener = listener
	return &other
}

// May asks whether the caller has a verb on one of RunEngine's resources. The name can be empty.
func (c *Client) May(ctx context.Context, verb, resource, name string) (bool, error) {
	review, err := c.accessReviews.Create(ctx, &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{
		ResourceAttributes: &authorizationv1.ResourceAttributes{Group: v1alpha1.GroupVersion.Group, Namespace: c.Namespace, Verb: verb, Resource: resource, Name: name},
	}}, metav1.CreateOptions{})
	return err == nil && review.Status.Allowed, err
}

// GetEngine tells a missing engine from a missing CRD.
func (c *Client) GetEngine(ctx context.Context, name string) (*v1alpha1.RunEngine, error) {
	engine, err := c.Engines.Get(ctx, name, metav1.GetOptions{})
	return engine, c.explainNotFound(err, name)
}

func (c *Client) explainNotFound(err error, name string) error {
	if apierrors.IsNotFound(err) && !describe.UnknownResource(err) {
		return fmt.Errorf("%w %s in namespace %s; 'kubectl get re -A' lists them all", ErrNoEngine, name, c.Namespace)
	}
	return err
}

// EachMetadata visits the objects of a resource that a label selector chooses, and reads no more than their metadata.
func (c *Client) EachMetadata(ctx context.Context, resource schema.GroupVersionResource, selector string, visit func(*metav1.PartialObjectMetadata)) error {
	const perPage = 500
	_, err := follow.List(ctx, follow.Select(c.Metadata.Resource(resource).Namespace(c.Namespace), metav1.ListOptions{LabelSelector: selector}), perPage, visit)
	return err
}

// onConflict repeats a change that has met another. It outlasts the burst of status writes with which
// a run begins or ends, and a crowd of arrivals at a lock, each of which writes it.
func onConflict(ctx context.Context, change func() error) error {
	return retry.Do(change, retry.Context(ctx), retry.RetryIf(apierrors.IsConflict), retry.LastErrorOnly(true), retry.Attempts(50),
		retry.Delay(10*time.Millisecond), retry.MaxJitter(20*time.Millisecond), retry.MaxDelay(150*time.Millisecond))
}

// NameOf takes the forms in which kubectl names an object of a kind, such as rr/NAME. It leaves any other argument as it is.
func NameOf(arg string, kinds ...string) string {
	kind, name, _ := strings.Cut(arg, "/")
	if kind, _, _ := strings.Cut(kind, "."); name != "" && slices.Contains(kinds, kind) {
		return name
	}
	return arg
}
