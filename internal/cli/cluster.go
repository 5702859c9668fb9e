package cli

import (
	"context"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/gentype"
	authenticationv1client "k8s.io/client-go/kubernetes/typed/authentication/v1"
	batchv1client "k8s.io/client-go/kubernetes/typed/batch/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
)

// fieldManager does not start with "kubectl", because Flux takes over the fields of those.
const fieldManager = "runengine-cli"

var errNoEngine = errors.New("there is no engine")

// plugin is what all verbs share.
type plugin struct {
	config  *genericclioptions.ConfigFlags
	console *console
}

// cluster is one namespace of a cluster.
type cluster struct {
	namespace string
	engines   *gentype.ClientWithList[*v1alpha1.RunEngine, *v1alpha1.RunEngineList]
	records   *gentype.ClientWithList[*v1alpha1.RunRecord, *v1alpha1.RunRecordList]
	locks     *gentype.ClientWithList[*v1alpha1.RunLock, *v1alpha1.RunLockList]
	requests  *gentype.ClientWithList[*v1alpha1.Request, *v1alpha1.RequestList]
	reviews   authenticationv1client.SelfSubjectReviewInterface
	pods      corev1client.PodInterface
	batch     batchv1client.BatchV1Interface
	metadata  metadata.Interface

	own        rest.Interface
	parameters runtime.ParameterCodec
	core       corev1client.CoreV1Interface
}

// connect takes the namespace of the flags or the kubeconfig, unless one is given.
func (p *plugin) connect(namespace string) (_ *cluster, err error) {
	if namespace == "" {
		if namespace, _, err = p.config.ToRawKubeConfigLoader().Namespace(); err != nil {
			return nil, err
		}
	}
	config, err := p.config.ToRESTConfig()
	if err != nil {
		return nil, err
	}
	config.QPS, config.WarningHandler = -1, p.console
	httpClient, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	scheme := runtime.NewScheme()
	schemeErr := v1alpha1.AddToScheme(scheme)
	own := rest.CopyConfig(config)
	own.APIPath, own.GroupVersion = "/apis", &v1alpha1.GroupVersion
	own.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	engines, enginesErr := rest.RESTClientForConfigAndClient(own, httpClient)
	core, coreErr := corev1client.NewForConfigAndClient(config, httpClient)
	batch, batchErr := batchv1client.NewForConfigAndClient(config, httpClient)
	objects, objectsErr := metadata.NewForConfigAndClient(config, httpClient)
	users, usersErr := authenticationv1client.NewForConfigAndClient(config, httpClient)
	if err := errors.Join(schemeErr, enginesErr, coreErr, batchErr, objectsErr, usersErr); err != nil {
		return nil, err
	}
	c := &cluster{batch: batch, metadata: objects, reviews: users.SelfSubjectReviews(), own: engines, parameters: runtime.NewParameterCodec(scheme), core: core}
	return c.in(namespace), nil
}

// in is another namespace, over the same connection.
func (c *cluster) in(namespace string) *cluster {
	other := *c
	other.namespace, other.pods = namespace, c.core.Pods(namespace)
	other.engines = gentype.NewClientWithList("runengines", c.own, c.parameters, namespace,
		func() *v1alpha1.RunEngine { return &v1alpha1.RunEngine{} },
		func() *v1alpha1.RunEngineList { return &v1alpha1.RunEngineList{} })
	other.records = gentype.NewClientWithList("runrecords", c.own, c.parameters, namespace,
		func() *v1alpha1.RunRecord { return &v1alpha1.RunRecord{} },
		func() *v1alpha1.RunRecordList { return &v1alpha1.RunRecordList{} })
	other.locks = gentype.NewClientWithList("runlocks", c.own, c.parameters, namespace,
		func() *v1alpha1.RunLock { return &v1alpha1.RunLock{} },
		func() *v1alpha1.RunLockList { return &v1alpha1.RunLockList{} })
	other.requests = gentype.NewClientWithList("runrequests", c.own, c.parameters, namespace,
		func() *v1alpha1.Request { return &v1alpha1.Request{} },
		func() *v1alpha1.RequestList { return &v1alpha1.RequestList{} })
	return &other
}

func (c *cluster) getEngine(ctx context.Context, name string) (*v1alpha1.RunEngine, error) {
	engine, err := c.engines.Get(ctx, name, metav1.GetOptions{})
	return engine, c.explainNotFound(err, name)
}

func (c *cluster) explainNotFound(err error, name string) error {
	if apierrors.IsNotFound(err) && !unknownResource(err) {
		return fmt.Errorf("%w %s in namespace %s; 'kubectl get re -A' lists them all", errNoEngine, name, c.namespace)
	}
	return err
}
