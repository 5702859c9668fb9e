package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/parameters"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

var (
	// ErrNoRequest is wrapped where a request is not found.
	ErrNoRequest     = errors.New("there is no request")
	errNoRequestsCRD = errors.New("this cluster takes no requests: it has no CRD runrequests.runengine.dev. Check --context, or upgrade RunEngine")
)

// ExplainRequestErr keeps a missing CRD for requests from passing for a missing RunEngine.
func ExplainRequestErr(err error) error {
	if describe.UnknownResource(err) {
		return errNoRequestsCRD
	}
	return err
}

// GetRequest tells a missing request from a missing CRD.
func (c *Client) GetRequest(ctx context.Context, name string) (*v1alpha1.RunRequest, error) {
	request, err := c.Requests.Get(ctx, name, metav1.GetOptions{})
	if err = ExplainRequestErr(err); apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("%w %s in namespace %s; 'kubectl get rq -A' lists them all", ErrNoRequest, name, c.Namespace)
	}
	return request, err
}

// WhoAmI is the name that the admission policy will see.
func (c *Client) WhoAmI(ctx context.Context) (string, error) {
	review, err := c.reviews.Create(ctx, &authenticationv1.SelfSubjectReview{}, metav1.CreateOptions{})
	if err != nil {
		return "", fmt.Errorf("asking the cluster for your user name: %w", err)
	}
	return review.Status.UserInfo.Username, nil
}

// changeRequest gives change the latest state of this very request, again after each conflict.
func (c *Client) changeRequest(ctx context.Context, request *v1alpha1.RunRequest, change func(live *v1alpha1.RunRequest) error) error {
	return onConflict(ctx, func() error {
		live, err := c.GetRequest(ctx, request.Name)
		switch {
		case err != nil:
			return err
		case live.UID != request.UID:
			return fmt.Errorf("request %s %w", request.Name, ErrReplaced)
		}
		return change(live)
	})
}

// Withdraw leaves a request that has ended, whose name must go on standing for its run.
func (c *Client) Withdraw(ctx context.Context, request *v1alpha1.RunRequest) error {
	_, err := c.deleteUnless(ctx, request, func(live *v1alpha1.RunRequest) bool { return live.Status.Phase.Final() })
	return err
}

// WithdrawIfWaiting returns the request if it has a run or an answer by now, and stays.
func (c *Client) WithdrawIfWaiting(ctx context.Context, request *v1alpha1.RunRequest) (kept *v1alpha1.RunRequest, _ error) {
	return c.deleteUnless(ctx, request, func(live *v1alpha1.RunRequest) bool { return live.Status.Phase.Final() || requestqueue.Claimed(live) })
}

// deleteUnless deletes only the version that it has judged, so either it or a run's claim fails.
func (c *Client) deleteUnless(ctx context.Context, request *v1alpha1.RunRequest, stays func(live *v1alpha1.RunRequest) bool) (kept *v1alpha1.RunRequest, err error) {
	err = follow.Reconnect(ctx, func() error {
		err := c.changeRequest(ctx, request, func(live *v1alpha1.RunRequest) error {
			if stays(live) {
				kept = live
				return nil
			}
			return c.Requests.Delete(ctx, live.Name, metav1.DeleteOptions{Preconditions: &metav1.Preconditions{UID: &live.UID, ResourceVersion: &live.ResourceVersion}})
		})
		if errors.Is(err, ErrNoRequest) || errors.Is(err, ErrReplaced) || apierrors.IsNotFound(err) {
			return nil
		}
		return err
	})
	return kept, err
}

// CreateRequest sends it once. It chooses the name itself, so that it can find a request whose answer was lost.
func (c *Client) CreateRequest(ctx context.Context, wanted *v1alpha1.RunRequest, options metav1.CreateOptions) (*v1alpha1.RunRequest, error) {
	if err := CheckLength("reason", wanted.Spec.Reason, MaxRemark); err != nil {
		return nil, err
	}
	named := wanted.DeepCopy()
	if named.Name == "" {
		named.Name = named.GenerateName + cmp.Or(c.writeID, NewWriteID())
	}
	options.FieldManager = FieldManager
	request, err := c.Requests.Create(ctx, named, options)
	if err = asWritten(err); !MayHaveBeenStored(err) || len(options.DryRun) > 0 {
		return request, ExplainRequestErr(err)
	}
	if request, readErr := c.GetRequest(ctx, named.Name); readErr == nil && wanted.Name == "" {
		return request, nil
	}
	return nil, fmt.Errorf("request %s may have been stored all the same; with --name %[1]s, another try starts no second run: %w", named.Name, err)
}

// UnfinishedOrFailed is a field selector for the requests that can have a problem. Those include the rejected ones.
const UnfinishedOrFailed = "status.phase!=" + string(v1alpha1.RequestCompleted) + ",status.phase!=" + string(v1alpha1.RequestStopped)

// UnfinishedRequests keeps to one engine, unless its name is empty.
func (c *Client) UnfinishedRequests(ctx context.Context, engine string) (requests []*v1alpha1.RunRequest, _ error) {
	selector := UnfinishedOrFailed + ",status.phase!=" + string(v1alpha1.RequestFailed) + ",status.phase!=" + string(v1alpha1.RequestRejected)
	if engine != "" {
		selector += ",spec.engine=" + engine
	}
	unfinished := follow.Select(c.Requests, metav1.ListOptions{FieldSelector: selector})
	_, err := follow.List(ctx, unfinished, follow.ObjectsPerPage, func(r *v1alpha1.RunRequest) { requests = append(requests, r) })
	return requests, ExplainRequestErr(err)
}

// NextRequest is the first whose run this state of the engine does not show. It is nil also if requests cannot be listed.
func (c *Client) NextRequest(ctx context.Context, engine *v1alpha1.RunEngine) *v1alpha1.RunRequest {
	requests, _ := c.UnfinishedRequests(ctx, engine.Name)
	if i := slices.IndexFunc(requests, func(r *v1alpha1.RunRequest) bool { return r.Status.Run > engine.Status.Run }); i >= 0 {
		return requests[i]
	}
	if waiting := requestqueue.Unserved(requests, &engine.Status); len(waiting) > 0 {
		return waiting[0]
	}
	return nil
}

// MaxNameStem leaves room for a dash in the part of a generateName that the server keeps.
const MaxNameStem = 57

// NewRequest leaves the name to the server if it is empty.
func NewRequest(namespace, name string, spec v1alpha1.RunRequestSpec) *v1alpha1.RunRequest {
	request := &v1alpha1.RunRequest{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: namespace}, Spec: spec}
	if name == "" {
		request.GenerateName = strings.TrimRight(spec.Engine[:min(len(spec.Engine), MaxNameStem)], ".-") + "-"
	}
	return request
}

// RequestToContinue has the last run's values, and in place of those any that are given.
func RequestToContinue(engine *v1alpha1.RunEngine, reason string, given map[string]v1alpha1.ParameterValue) *v1alpha1.RunRequest {
	values := describe.LastValues(engine)
	maps.Copy(values, given)
	return NewRequest(engine.Namespace, "", v1alpha1.RunRequestSpec{Engine: engine.Name, Parameters: values, Reason: reason, Continue: true})
}

// The schema's limits on what people write, in characters.
const (
	MaxRemark       = 256
	MaxFreezeReason = 200
)

// CheckLength says in plain words what the API server would say in its own.
func CheckLength(what, written string, limit int) error {
	if length := utf8.RuneCountInString(written); length > limit {
		return fmt.Errorf("the %s has %d characters, and may have %d", what, length, limit)
	}
	return nil
}

// CheckRequest refuses values that the manager would reject, and an engine that takes no request.
func CheckRequest(engine *v1alpha1.RunEngine, values map[string]v1alpha1.ParameterValue) error {
	if engine.DeletionTimestamp != nil {
		return describe.BeingDeleted(engine)
	}
	if refusal := requestqueue.Refusal(engine); refusal.Phase != "" {
		return errors.New(refusal.Message)
	}
	_, err := parameters.Values(engine.Spec.Parameters, values)
	return err
}
