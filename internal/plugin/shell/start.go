package shell

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"github.com/runengine/runengine/internal/model/diagnose"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

const (
	// Polls stand in for a watch, which would take two more rights and would not show the events.
	quickPoll = 200 * time.Millisecond
	slowPoll  = time.Second
)

var errDeleted = errors.New("it was deleted, by someone or with its owner")

// awaitStart says what the pod waits for, and gives up at once where waiting is unlikely to help.
func (s *Session) awaitStart(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, s.StartTimeout)
	defer cancel()
	began, state, told := time.Now(), "nothing is known of it", map[string]bool{}
	for {
		slow := time.Since(began) > diagnose.StartupTime
		pod, err := s.readPod(ctx)
		switch {
		case ctx.Err() != nil:
			return fmt.Errorf("pod %s has not started within the --start-timeout of %s: %s", s.Pod.Name, s.StartTimeout, state)
		case errors.Is(err, errDeleted) || err != nil && !follow.IsTransient(err):
			return fmt.Errorf("pod %s has not started: %w", s.Pod.Name, err)
		case err != nil:
			state = describe.Error(err)
		case s.statusOfShell(pod).State.Running != nil:
			s.warnOfSidecars(pod)
			return nil
		default:
			found := s.examine(ctx, pod, slow)
			if err := s.whyItCannotStart(pod, found); err != nil {
				return err
			}
			state = found.Message
			if (slow || found.Troubled) && state != "" && !told[state] {
				told[state] = true
				s.Listener.Note(text.Paragraph("The pod has yet to start: " + state))
			}
		}
		if slow {
			follow.Pause(ctx, slowPoll)
		} else {
			follow.Pause(ctx, quickPoll)
		}
	}
}

// readPod returns errDeleted for one that is going, too.
func (s *Session) readPod(ctx context.Context) (*corev1.Pod, error) {
	pod, err := s.pods.Get(ctx, s.Pod.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) || err == nil && (pod.UID != s.Pod.UID || pod.DeletionTimestamp != nil) {
		return nil, errDeleted
	}
	return pod, err
}

func (s *Session) statusOfShell(pod *corev1.Pod) corev1.ContainerStatus {
	if i := slices.IndexFunc(pod.Status.ContainerStatuses, func(status corev1.ContainerStatus) bool { return status.Name == s.Container }); i >= 0 {
		return pod.Status.ContainerStatuses[i]
	}
	return corev1.ContainerStatus{}
}

// examine does without the events if they cannot be read.
func (s *Session) examine(ctx context.Context, pod *corev1.Pod, withEvents bool) diagnose.Diagnosis {
	known := diagnose.Pod{Pod: pod}
	if withEvents {
		ofPod := metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("involvedObject.uid", string(pod.UID)).String()}
		if events, err := s.core.Events(pod.Namespace).List(ctx, ofPod); err == nil {
			known.Events = events.Items
		}
	}
	return diagnose.Examine(known, time.Now())
}

func (s *Session) warnOfSidecars(pod *corev1.Pod) {
	for _, status := range podstatus.Containers(pod) {
		if waiting := status.State.Waiting; waiting != nil {
			s.Listener.Warn(fmt.Sprintf("Container %s is not running: %s", status.Name, text.Paragraph(waiting.Reason, waiting.Message)))
		} else if exit := status.State.Terminated; exit != nil && exit.ExitCode != 0 {
			s.Listener.Warn(fmt.Sprintf("Container %s has exited with code %d.", status.Name, exit.ExitCode))
		}
	}
}

// whyItCannotStart is nil while the pod may yet.
func (s *Session) whyItCannotStart(pod *corev1.Pod, found diagnose.Diagnosis) error {
	shell := s.statusOfShell(pod)
	if lacksShell(shell.State) {
		return fmt.Errorf("image %s has no sh, which debug needs, also for a command. Name one that has, as in --image busybox:1.36: it gets the same variables and volumes", shell.Image)
	}
	// An ordinary sidecar does not hold up the shell.
	blocking := slices.IndexFunc(append(slices.Clone(pod.Status.InitContainerStatuses), shell), isStuck)
	remedy := ""
	switch {
	case blocking == len(pod.Status.InitContainerStatuses) && strings.Contains(shell.State.Waiting.Reason, "Image"):
		remedy = "--image takes another image."
	case blocking >= 0 && blocking < len(pod.Status.InitContainerStatuses):
		remedy = "--without " + pod.Status.InitContainerStatuses[blocking].Name + " leaves that container out."
	case blocking < 0 && !podstatus.Finished(pod) && shell.State.Terminated == nil:
		return nil
	}
	if !found.Troubled {
		found.Message = "its container " + s.Container + " has exited"
	}
	return errors.New(text.Paragraph(fmt.Sprintf("pod %s cannot start: %s", pod.Name, found.Message), remedy))
}

func isStuck(status corev1.ContainerStatus) bool {
	waiting := status.State.Waiting
	// A kubelet that is slow to read a ConfigMap or a Secret reports that as it does a missing one.
	return waiting != nil && !slices.Contains([]string{"", "ContainerCreating", "PodInitializing"}, waiting.Reason) && !strings.Contains(waiting.Message, "failed to sync")
}

// lacksShell looks at both states, since runtimes differ in which they report.
func lacksShell(state corev1.ContainerState) bool {
	return state.Terminated != nil && lacksProgram(state.Terminated.Message) || state.Waiting != nil && lacksProgram(state.Waiting.Message)
}

// lacksProgram goes by the words of runc and crun.
func lacksProgram(message string) bool {
	return strings.Contains(message, "executable file") && strings.Contains(message, "not found")
}
