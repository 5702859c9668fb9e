// Package shell runs one command in a debug pod: it creates the pod, connects the user's streams, and removes the pod.
package shell

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/avast/retry-go/v4"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	authorizationv1client "k8s.io/client-go/kubernetes/typed/authorization/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

const (
	// writeTimeout bounds the create and the deletion, neither of which an interrupt cuts short.
	writeTimeout = 30 * time.Second
	deleteTries  = 6
)

// bestShell is run if no command is given.
var bestShell = []string{"sh", "-c", "command -v bash >/dev/null && exec bash; exec sh"}

// Options says what to run, and where.
type Options struct {
	Pod       *corev1.Pod
	Container string
	// Command is empty for a shell.
	Command      []string
	Streams      genericiooptions.IOStreams
	Listener     follow.Remarker
	StartTimeout time.Duration
}

// Session is the life of one debug pod.
type Session struct {
	Options
	config  *rest.Config
	core    corev1client.CoreV1Interface
	pods    corev1client.PodInterface
	reviews authorizationv1client.SelfSubjectAccessReviewInterface
}

// New makes no call.
func New(config *rest.Config, opts Options) (*Session, error) {
	config = rest.CopyConfig(config)
	config.QPS = -1
	core, coreErr := corev1client.NewForConfig(config)
	rights, rightsErr := authorizationv1client.NewForConfig(config)
	if err := errors.Join(coreErr, rightsErr); err != nil {
		return nil, err
	}
	return &Session{Options: opts, config: config, core: core, pods: core.Pods(opts.Pod.Namespace), reviews: rights.SelfSubjectAccessReviews()}, nil
}

// DryRun returns the pod as the API server would store it.
func (s *Session) DryRun(ctx context.Context) (*corev1.Pod, error) {
	return s.pods.Create(ctx, s.Pod, metav1.CreateOptions{FieldManager: cluster.FieldManager, DryRun: []string{metav1.DryRunAll}})
}

// Run returns the command's exit code. However it ends, it removes the pod or says that it could not.
func (s *Session) Run(ctx context.Context) (int, error) {
	if err := s.requireRights(ctx); err != nil {
		return 0, err
	}
	err := s.create(ctx)
	if err != nil && !follow.IsTransient(err) {
		return 0, fmt.Errorf("the API server refuses the pod: %w", err)
	}
	// A create whose answer was lost may have happened.
	defer s.remove(ctx)
	if err != nil {
		return 0, fmt.Errorf("the pod could not be created: %w", err)
	}
	if err := s.awaitStart(ctx); err != nil {
		return 0, err
	}
	return s.runCommand(ctx)
}

func (s *Session) requireRights(ctx context.Context) error {
	var missing []string
	for _, right := range []authorizationv1.ResourceAttributes{
		{Verb: "create"},
		{Verb: "get", Name: s.Pod.Name},
		{Verb: "delete", Name: s.Pod.Name},
		{Verb: "create", Name: s.Pod.Name, Subresource: "attach"},
		{Verb: "create", Name: s.Pod.Name, Subresource: "exec"},
	} {
		right.Namespace, right.Resource = s.Pod.Namespace, "pods"
		review, err := s.reviews.Create(ctx, &authorizationv1.SelfSubjectAccessReview{Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &right}}, metav1.CreateOptions{})
		if err != nil {
			return fmt.Errorf("nothing was created, because your rights could not be checked: %w", err)
		}
		if !review.Status.Allowed {
			missing = append(missing, strings.TrimSuffix(right.Verb+" pods/"+right.Subresource, "/"))
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("nothing was created, because you lack these rights in namespace %s: %s. The role edit has them all", s.Pod.Namespace, strings.Join(missing, ", "))
	}
	return nil
}

// create outlasts an interrupt, since the deletion could else overtake it.
func (s *Session) create(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	created, err := s.pods.Create(ctx, s.Pod, metav1.CreateOptions{FieldManager: cluster.FieldManager})
	if err == nil {
		s.Pod = created
	}
	return err
}

func (s *Session) remove(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	var options metav1.DeleteOptions
	if s.Pod.UID != "" {
		options.Preconditions = metav1.NewUIDPreconditions(string(s.Pod.UID))
	}
	switch err := follow.Reconnect(ctx, func() error { return s.pods.Delete(ctx, s.Pod.Name, options) }, retry.Attempts(deleteTries)); {
	case err == nil:
		s.Listener.Note("Pod " + s.Pod.Name + " is deleted.")
	case !apierrors.IsNotFound(err) && !apierrors.IsConflict(err):
		s.Listener.Warn(describe.Because("Pod "+s.Pod.Name+" could not be deleted", err) +
			fmt.Sprintf(" Its containers end by themselves, at its deadline at the latest. Delete it in namespace %s when you can.", s.Pod.Namespace))
	}
}
