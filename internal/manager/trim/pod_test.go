package trim

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/files"
	pt "github.com/runengine/runengine/internal/testing/podtest"
	"github.com/runengine/runengine/pkg/runner"
)

func built(t *testing.T, in runner.Inputs) *corev1.Pod {
	t.Helper()
	in.Template.Spec.Containers = []corev1.Container{{Name: "runner", Image: "i", TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError}}
	pod, err := runner.Build(runner.Options{Inputs: in, HelperImage: "manager"})
	if err != nil {
		t.Fatal(err)
	}
	return pod
}

func TestLogTextOfAContainerThatAdmissionHasAddedIsDropped(t *testing.T) {
	whole := built(t, runner.Inputs{})
	whole.Spec.Containers = append(whole.Spec.Containers, corev1.Container{Name: "proxy", TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError})
	whole = pt.With(whole, pt.Exited("runner", 1, "Error", "asked for"), pt.Exited("proxy", 1, "Error", "token=hunter2"))
	messages := func(pod *corev1.Pod) (all string) {
		for _, status := range pod.Status.ContainerStatuses {
			all += status.State.Terminated.Message + ";"
		}
		return all
	}
	if trimmed := messages(Pod(Pod(whole))); trimmed != "asked for;;" || messages(whole) != "asked for;token=hunter2;" {
		t.Errorf("the copy has %q, and the pod %q", trimmed, messages(whole))
	}
}

func TestAPodKeepsTheKeyToItsFiles(t *testing.T) {
	whole, key := built(t, runner.Inputs{Files: &v1alpha1.FilesSpec{Path: "/out"}}), files.NewKey()
	runner.SetFilesKey(whole, key)
	if got := runner.FilesKey(Pod(Pod(whole))); got != key {
		t.Errorf("got the key %q", got)
	}
}
