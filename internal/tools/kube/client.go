// Package kube makes the tools' calls to the API server. It knows only the groups that they need,
// which keeps the program small.
package kube

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

const (
	// agent is also the field manager of the tools' writes.
	agent       = "runengine-tools"
	callTimeout = 10 * time.Second
)

// The resources that the tools use, besides workloads.
var (
	Pods            = corev1.SchemeGroupVersion.WithResource("pods")
	NetworkPolicies = networkingv1.SchemeGroupVersion.WithResource("networkpolicies")
	Autoscalers     = autoscalingv2.SchemeGroupVersion.WithResource("horizontalpodautoscalers")
)

// Place is one object, or with no Name all of that resource in a namespace.
type Place struct {
	Resource    schema.GroupVersionResource
	Namespace   string
	Name        string
	Subresource string
}

// Client makes each call once: see Retry. It looks for credentials only at its first call,
// so a tool that makes none works in a pod with no token.
type Client struct {
	config func() (*rest.Config, error)
}

// NewClient returns a client for the pod's ServiceAccount, or for a kubeconfig if there is one.
func NewClient() *Client {
	return &Client{config: sync.OnceValues(loadConfig)}
}

func loadConfig() (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{}).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errNoToken
	}
	if err != nil {
		return nil, fmt.Errorf("reading the credentials for the API server: %w", err)
	}
	scheme := runtime.NewScheme()
	groups := runtime.NewSchemeBuilder(appsv1.AddToScheme, authorizationv1.AddToScheme, autoscalingv2.AddToScheme,
		corev1.AddToScheme, networkingv1.AddToScheme, policyv1.AddToScheme)
	if err := groups.AddToScheme(scheme); err != nil {
		return nil, err
	}
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.UserAgent = agent
	// A tool makes one call at a time.
	config.QPS = -1
	return config, nil
}

// Get reads an object.
func (c *Client) Get(ctx context.Context, at Place, into runtime.Object) error {
	return c.call(ctx, at, (*rest.RESTClient).Get, into)
}

// List reads the objects that match.
func (c *Client) List(ctx context.Context, at Place, selector labels.Selector, into runtime.Object) error {
	return c.call(ctx, at, func(r *rest.RESTClient) *rest.Request { return r.Get().Param("labelSelector", selector.String()) }, into)
}

// Create sends a new object.
func (c *Client) Create(ctx context.Context, at Place, object runtime.Object) error {
	return c.call(ctx, at, func(r *rest.RESTClient) *rest.Request { return r.Post().Body(object) }, nil)
}

// Patch sends a JSON merge patch.
func (c *Client) Patch(ctx context.Context, at Place, patch []byte) error {
	return c.call(ctx, at, func(r *rest.RESTClient) *rest.Request { return r.Patch(types.MergePatchType).Body(patch) }, nil)
}

// Delete deletes an object.
func (c *Client) Delete(ctx context.Context, at Place, options *metav1.DeleteOptions) error {
	return c.call(ctx, at, func(r *rest.RESTClient) *rest.Request { return r.Delete().Body(options) }, nil)
}

func (c *Client) call(ctx context.Context, at Place, begin func(*rest.RESTClient) *rest.Request, into runtime.Object) error {
	client, err := c.clientFor(at.Resource.GroupVersion())
	if err != nil {
		return err
	}
	request := begin(client).NamespaceIfScoped(at.Namespace, at.Namespace != "").Resource(at.Resource.Resource)
	if at.Name != "" {
		request.Name(at.Name)
	}
	if at.Subresource != "" {
		request.SubResource(at.Subresource)
	}
	// client-go's own repeats would hide from the caller that a write may have happened.
	result := request.MaxRetries(0).Timeout(callTimeout).Do(ctx)
	err = result.Error()
	if err == nil && into != nil {
		err = result.Into(into)
	}
	if _, answered := errors.AsType[*apierrors.StatusError](err); err != nil && !answered {
		return fmt.Errorf("%w: %w", errNoAnswer, err)
	}
	return err
}

// clientFor is cheap, since client-go shares the connections of equal configurations.
func (c *Client) clientFor(group schema.GroupVersion) (*rest.RESTClient, error) {
	shared, err := c.config()
	if err != nil {
		return nil, err
	}
	config := *shared
	config.GroupVersion, config.APIPath = &group, "/apis"
	if group.Group == corev1.GroupName {
		config.APIPath = "/api"
	}
	return rest.RESTClientFor(&config)
}
