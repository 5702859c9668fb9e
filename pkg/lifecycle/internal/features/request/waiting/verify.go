package waiting

import (
	"context"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

const (
	// policyName begins the policy's name. A release for some namespaces adds its own.
	policyName = "runengine-requests"
	// policyDenial is in the message of the policy's rule against forged names.
	policyDenial = "an approval or a rejection carries the name of whoever writes it"

	// forgery names the version, so that the answer is about the request that was judged.
	forgery = `{"metadata":{"resourceVersion":%q},"spec":{"approvals":[{"by":"runengine.dev/forged","engineUID":"none","digest":"none"}]}}`
)

// verified returns the request's status once the admission policy has been tried on it. Names in a
// request mean something only under that policy, and a dry run is the one way to see that it works.
func verified(ctx context.Context, writer client.Writer, c change, now time.Time) (v1alpha1.RunRequestStatus, error) {
	request := c.request.DeepCopy()
	request.Status = c.status
	patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, forgery, request.ResourceVersion))
	status := request.Status
	var verdict requestqueue.Verdict
	err := writer.Patch(ctx, request.DeepCopy(), patch, client.DryRunAll)
	switch {
	case apierrors.IsForbidden(err) && strings.Contains(err.Error(), "'"+policyName) && strings.Contains(err.Error(), policyDenial):
		status.VerifiedGeneration = request.Generation
		return status, nil
	case apierrors.IsConflict(err), apierrors.IsNotFound(err):
		return status, nil
	case err == nil:
		verdict, err = unverifiable("A dry run of a forged one was accepted"), nil
	case snapshot.IsRefusal(err) && !apierrors.IsUnauthorized(err):
		verdict, err = unverifiable(fmt.Sprintf("A dry run of a forged one was refused for another reason: %v", err)), nil
	case c.request.Status.Reason == v1alpha1.ReasonUnverifiable:
		// The words may differ each time, and each write would bring the next try.
		return c.request.Status, err
	default:
		verdict = requestqueue.Wait(v1alpha1.ReasonUnverifiable, "The manager cannot try the admission policy yet, and keeps trying: %v", err)
		err = fmt.Errorf("trying the admission policy on request %s: %w", request.Name, err)
	}
	return requestqueue.WithVerdict(request, "", verdict, now), err
}

func unverifiable(finding string) requestqueue.Verdict {
	return requestqueue.Reject(v1alpha1.ReasonUnverifiable,
		"Nothing was run, because no approval can be trusted without the admission policy %s. Have it installed, then make another request. %s.", policyName, finding)
}
