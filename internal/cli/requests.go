package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/avast/retry-go/v4"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/follow"
	"github.com/runengine/runengine/internal/requestqueue"
)

var (
	requestKind = v1alpha1.GroupVersion.WithKind(v1alpha1.KindRunRequest)

	errNoRequest     = errors.New("there is no request")
	errNoRequestsCRD = errors.New("this cluster takes no requests: it has no CRD runrequests.runengine.dev. Check --context, or upgrade RunEngine")
)

// explainRequestErr keeps a missing CRD for requests from passing for a missing RunEngine.
func explainRequestErr(err error) error {
	if unknownResource(err) {
		return errNoRequestsCRD
	}
	return err
}

func (c *cluster) getRequest(ctx context.Context, name string) (*v1alpha1.Request, error) {
	request, err := c.requests.Get(ctx, name, metav1.GetOptions{})
	if err = explainRequestErr(err); apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("%w %s in namespace %s; 'kubectl get rq -A' lists them all", errNoRequest, name, c.namespace)
	}
	return request, err
}

// whoAmI is the name that the admission policy will see.
func (c *cluster) whoAmI(ctx context.Context) (string, error) {
	review, err := c.reviews.Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	if err != nil {
		return "", fmt.Errorf("asking the cluster for your user name: %w", err)
	}
	return review.Status.UserInfo.Username, nil
}

// changeRequest gives change the latest state of this very request, again after each conflict.
func (c *cluster) changeRequest(ctx context.Context, request *v1alpha1.Request, change func(live *v1alpha1.Request) error) error {
	return retry.Do(func() error {
		live, err := c.getRequest(ctx, request.Name)
		switch {
		case err != nil:
			return err
		case live.UID != request.UID:
			return fmt.Errorf("request %s %w", request.Name, errReplaced)
		}
		return change(live)
	}, retry.Context(ctx), retry.RetryIf(apierrors.IsConflict), retry.Attempts(conflictTries),
		retry.Delay(conflictDelay), retry.DelayType(retry.FixedDelay), retry.LastErrorOnly(true))
}

// withdraw leaves a request that has ended, whose name must go on standing for its run.
func (c *cluster) withdraw(ctx context.Context, request *v1alpha1.Request) error {
	return follow.Reconnect(ctx, func() error {
		err := c.changeRequest(ctx, request, func(live *v1alpha1.Request) error {
			if live.Status.Phase.Final() {
				return nil
			}
			return c.requests.Delete(ctx, live.Name, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &live.UID, ResourceVersion: &live.ResourceVersion}})
		})
		if errors.Is(err, errNoRequest) || errors.Is(err, errReplaced) || apierrors.IsNotFound(err) {
			return nil
		}
		return err
	})
}

// unfinishedRequests keeps to one engine, unless its name is empty.
func (c *cluster) unfinishedRequests(ctx context.Context, engine string) (requests []*v1alpha1.Request, _ error) {
	var terms []fields.Selector
	for _, phase := range []v1alpha1.RequestPhase{v1alpha1.RequestCompleted, v1alpha1.RequestFailed, v1alpha1.RequestStopped, v1alpha1.RequestRejected} {
		terms = append(terms, fields.OneTermNotEqualSelector("status.phase", string(phase)))
	}
	if engine != "" {
		terms = append(terms, fields.OneTermEqualSelector("spec.engine", engine))
	}
	list, err := c.requests.List(ctx, metav1.ListOptions{FieldSelector: fields.AndSelectors(terms...).String()})
	if err != nil {
		return nil, explainRequestErr(err)
	}
	for i := range list.Items {
		requests = append(requests, &list.Items[i])
	}
	return requests, nil
}

// waitingRequests are in the order of their arrival.
func (c *cluster) waitingRequests(ctx context.Context, engine *v1alpha1.RunEngine) ([]*v1alpha1.Request, error) {
	requests, err := c.unfinishedRequests(ctx, engine.Name)
	return requestqueue.Unserved(requests, &engine.Status), err
}

// nextRequest is the first whose run this state of the engine does not show. It is nil also if requests cannot be listed.
func (c *cluster) nextRequest(ctx context.Context, engine *v1alpha1.RunEngine) *v1alpha1.Request {
	requests, _ := c.unfinishedRequests(ctx, engine.Name)
	if i := slices.IndexFunc(requests, func(r *v1alpha1.Request) bool { return r.Status.Run > engine.Status.Run }); i >= 0 {
		return requests[i]
	}
	if waiting := requestqueue.Unserved(requests, &engine.Status); len(waiting) > 0 {
		return waiting[0]
	}
	return nil
}

// requestName also takes the forms that kubectl takes and prints, such as rq/NAME.
func requestName(arg string) string {
	return nameWithoutKind(arg, "rq", "runrequest", "runrequests")
}

// commandForRequest is commandFor for the verbs that take a request.
func commandForRequest(verb string, request *v1alpha1.Request) string {
	return fmt.Sprintf("kubectl runengine %s %s -n %s", verb, request.Name, request.Namespace)
}
