package attempt_test

import (
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	ft "github.com/runengine/runengine/pkg/lifecycle/internal/featuretest"
)

func TestAVerdictGoesByWhetherItsOwnEventsWereRead(t *testing.T) {
	v := ft.Running(t, ft.At(100), ft.WithPod(pt.Exited("runner", 0, "", ""), pt.Phase(corev1.PodSucceeded, "")))
	pod, refusal := v.Objects.Pods[0], errors.New("no")
	v.Fetched.Events[pod.UID] = nil

	v.Fetched.EventsFailures = map[types.UID]error{"another": refusal}
	expect.Equal(t, "beside a failure for another pod", attempt.VerdictOn(v, pod).Reason, v1alpha1.ReasonRunnerSucceeded)
	v.Fetched.EventsFailures = map[types.UID]error{pod.UID: refusal}
	expect.Equal(t, "long after a failure for this one", attempt.VerdictOn(v, pod).Reason, v1alpha1.ReasonRunnerLost)
}
