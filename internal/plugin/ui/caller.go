package ui

import (
	"context"
	"fmt"
	"time"

	"github.com/runengine/runengine/internal/plugin/cluster"
)

// answerLifetime is how long the page takes to notice that a right was given or taken.
const answerLifetime = 15 * time.Second

// right is a verb on one of RunEngine's resources. The name can be empty.
type right struct{ verb, resource, namespace, name string }

func (r right) String() string {
	resource := r.resource
	if r.name != "" {
		resource += "/" + r.name
	}
	return fmt.Sprintf("%s on %s in namespace %s", r.verb, resource, r.namespace)
}

// caller remembers what the cluster says of the user. That only disables buttons: the API server decides each action.
type caller struct {
	names  answers[struct{}, string]
	rights answers[right, bool]
}

func newCaller(client *cluster.Client) caller {
	return caller{
		names: newAnswers(answerLifetime, func(ctx context.Context, _ struct{}) (string, error) { return client.WhoAmI(ctx) }),
		rights: newAnswers(answerLifetime, func(ctx context.Context, r right) (bool, error) {
			return client.In(r.namespace).May(ctx, r.verb, r.resource, r.name)
		}),
	}
}

// name is empty until the cluster says.
func (c caller) name(ctx context.Context) string {
	name, _ := c.names.get(ctx, struct{}{})
	return name
}
