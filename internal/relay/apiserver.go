package relay

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	// agent is also the field manager of the relay's requests.
	agent    = "runengine-relay"
	pageSize = 250
)

// apiServer has no credentials. It is built from an address and an authority alone, so it cannot find any.
type apiServer struct {
	reviews, runEngine *rest.RESTClient
}

func connect(address, caFile string) (apiServer, error) {
	if !strings.HasPrefix(address, "https://") {
		return apiServer{}, fmt.Errorf("%q does not begin with https://, so tokens would travel in the clear", address)
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(authenticationv1.AddToScheme(scheme), v1alpha1.AddToScheme(scheme)); err != nil {
		return apiServer{}, err
	}
	config := rest.Config{
		Host:            address,
		APIPath:         "/apis",
		TLSClientConfig: rest.TLSClientConfig{CAFile: caFile},
		ContentConfig:   rest.ContentConfig{NegotiatedSerializer: serializer.NewCodecFactory(scheme).WithoutConversion()},
		UserAgent:       agent,
		// The default is the environment's proxy.
		Proxy: func(*http.Request) (*url.URL, error) { return nil, nil },
		// One limit for all would let one caller hold up the others.
		QPS:            -1,
		WarningHandler: rest.NoWarnings{},
	}
	transport, err := rest.TransportFor(&config)
	if err != nil {
		return apiServer{}, err
	}
	client := &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	clientFor := func(group schema.GroupVersion) (*rest.RESTClient, error) {
		config.GroupVersion = &group
		return rest.RESTClientForConfigAndClient(&config, client)
	}
	reviews, err := clientFor(authenticationv1.SchemeGroupVersion)
	if err != nil {
		return apiServer{}, err
	}
	runEngine, err := clientFor(v1alpha1.GroupVersion)
	return apiServer{reviews, runEngine}, err
}

// A session makes the calls about one engine, with one caller's token.
type session struct {
	apiServer
	token  string
	engine types.NamespacedName
}

// do tries once. To try again is for the sender, who is not kept waiting.
func (s session) do(ctx context.Context, what string, request *rest.Request, into runtime.Object) error {
	if err := request.SetHeader("Authorization", "Bearer "+s.token).MaxRetries(0).Do(ctx).Into(into); err != nil {
		return fmt.Errorf("to %s: %w", what, err)
	}
	return nil
}

func (s session) whoAmI(ctx context.Context) (string, error) {
	review := &authenticationv1.SelfSubjectReview{}
	err := s.do(ctx, "ask whose the token is", s.reviews.Post().Resource("selfsubjectreviews").Body(review), review)
	return review.Status.UserInfo.Username, err
}

func (s session) getEngine(ctx context.Context) (*v1alpha1.RunEngine, error) {
	engine := &v1alpha1.RunEngine{}
	return engine, s.do(ctx, "read the engine", s.runEngine.Get().Namespace(s.engine.Namespace).Resource("runengines").Name(s.engine.Name), engine)
}

func (s session) onRequests(method string) *rest.Request {
	return s.runEngine.Verb(method).Namespace(s.engine.Namespace).Resource("runrequests")
}

func (s session) getRequest(ctx context.Context, name string) (*v1alpha1.RunRequest, error) {
	request := &v1alpha1.RunRequest{}
	return request, s.do(ctx, "read request "+name, s.onRequests(http.MethodGet).Name(name), request)
}

func (s session) createRequest(ctx context.Context, request *v1alpha1.RunRequest) (*v1alpha1.RunRequest, error) {
	created := &v1alpha1.RunRequest{}
	return created, s.do(ctx, "create request "+request.Name, s.onRequests(http.MethodPost).Body(request), created)
}

// eachRequest visits those of the engine that match, a page at a time.
func (s session) eachRequest(ctx context.Context, labelSelector string, byFields []fields.Selector, visit func(*v1alpha1.RunRequest)) error {
	ofEngine := fields.AndSelectors(append(byFields, fields.OneTermEqualSelector("spec.engine", s.engine.Name))...)
	options := metav1.ListOptions{LabelSelector: labelSelector, FieldSelector: ofEngine.String(), Limit: pageSize}
	for {
		var page v1alpha1.RunRequestList
		list := s.onRequests(http.MethodGet).SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion)
		if err := s.do(ctx, "list the engine's requests", list, &page); err != nil {
			return err
		}
		for _, request := range page.Items {
			visit(&request)
		}
		if page.Continue == "" {
			return nil
		}
		options.Continue = page.Continue
	}
}
