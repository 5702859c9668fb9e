package relay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/digest"
	"github.com/runengine/runengine/internal/model/requestqueue"
	"github.com/runengine/runengine/internal/relay/event"
)

// maxNamePrefix keeps a request's name within 63 characters.
const maxNamePrefix = 35

// eventLabel and requestName must not change between releases, or each alert that is firing would run again.
func eventLabel(engine string, e event.Event) string {
	return digest.Of(append([]string{engine}, e.Identity...))
}

// requestName counts the tries from 1. Two relays that get the same event come to the same name, so only one stores it.
func requestName(engine string, e event.Event, try int) string {
	prefix := strings.TrimRight(engine[:min(len(engine), maxNamePrefix)], ".-")
	name := prefix + "-" + digest.Of([]string{eventLabel(engine, e), firingLabel(e)})
	if try > 1 {
		return fmt.Sprintf("%s-%d", name, try)
	}
	return name
}

func firingLabel(e event.Event) string {
	if e.FiringSince.IsZero() {
		return ""
	}
	return strconv.FormatInt(e.FiringSince.UnixMilli(), 10)
}

// newRequest has no name yet.
func newRequest(engine, user string, e event.Event, now time.Time) *v1alpha1.RunRequest {
	request := &v1alpha1.RunRequest{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{
			v1alpha1.LabelEvent:    eventLabel(engine, e),
			v1alpha1.LabelReceived: strconv.FormatInt(now.Unix(), 10),
		}},
		Spec: v1alpha1.RunRequestSpec{Engine: engine, RequestedBy: user, Reason: e.Description, Parameters: map[string]v1alpha1.ParameterValue{}},
	}
	if since := firingLabel(e); since != "" {
		request.Labels[v1alpha1.LabelFiringSince] = since
	}
	for name, value := range e.Values {
		request.Spec.Parameters[name] = v1alpha1.ParameterValue(value)
	}
	return request
}

// sameFiring takes a request that has the event's label. Alertmanager moves an alert's start back when a second
// Prometheus reports an earlier one, so a firing that began before a stored one, and before that was stored, is not new.
func sameFiring(request *v1alpha1.RunRequest, e event.Event) bool {
	label := request.Labels[v1alpha1.LabelFiringSince]
	if label == firingLabel(e) {
		return true
	}
	since, err := strconv.ParseInt(label, 10, 64)
	return err == nil && e.FiringSince.UnixMilli() < since && e.FiringSince.Unix() <= request.CreationTimestamp.Unix()
}

// The causes of a rejection that the relay looks for itself, before it makes a request.
var (
	passingCauses = []v1alpha1.Reason{v1alpha1.ReasonEngineStopped, v1alpha1.ReasonQueueFull}
	engineCauses  = []v1alpha1.Reason{v1alpha1.ReasonEngineNotFound, v1alpha1.ReasonTakesNoRequests, v1alpha1.ReasonInvalidParameter}
)

// stands reports whether the request settles its event. One that was rejected for the engine's state, or stopped while its run
// waited, has run nothing, and leaves the event to another try. An approver's no stands, and so does a restored copy, whose original may have run.
func stands(request *v1alpha1.RunRequest) bool {
	if request.Status.Phase == v1alpha1.RequestStopped && request.Status.Unstarted {
		return false
	}
	ranNothing := request.Status.Phase == v1alpha1.RequestRejected && !requestqueue.Claimed(request)
	return !ranNothing || !slices.Contains(slices.Concat(passingCauses, engineCauses), request.Status.Reason)
}
