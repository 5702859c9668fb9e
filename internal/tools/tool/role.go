package tool

import (
	"context"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/internal/tools/kube"
)

// Role returns the name of the ClusterRole that is shipped for a tool.
func Role(tool string) string {
	return "runengine-tool-" + tool
}

// CheckRights fails unless the pod has all the rights, which must be of one namespace.
// While that is pending there is nothing to ask.
func CheckRights(ctx context.Context, api *kube.Client, tool string, rights []kube.Right) error {
	if len(rights) == 0 || rights[0].Namespace == "" {
		return nil
	}
	var missing []string
	for _, right := range rights {
		allowed, err := api.Allows(ctx, right)
		if err != nil {
			return err
		}
		if !allowed {
			missing = append(missing, right.String())
		}
	}
	if len(missing) > 0 {
		// The remedy comes first, since a status keeps only the beginning of a step's message.
		return fmt.Errorf("bind the ClusterRole %s to the pod's ServiceAccount in namespace %s: it may not %s",
			Role(tool), rights[0].Namespace, strings.Join(missing, ", "))
	}
	return nil
}

// WithRole adds to a refusal by the API server which role a tool needs.
func WithRole(tool string, err error) error {
	if apierrors.IsForbidden(err) {
		return fmt.Errorf("is the ClusterRole %s bound? %w", Role(tool), err)
	}
	return err
}
