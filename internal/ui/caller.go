package ui

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/cache"

	"github.com/runengine/runengine/internal/cluster"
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
	client        *cluster.Client
	names, rights *cache.Expiring
}

func newCaller(client *cluster.Client) *caller {
	return &caller{client: client, names: cache.NewExpiring(), rights: cache.NewExpiring()}
}

// name is empty if the cluster does not say.
func (c *caller) name(ctx context.Context) string {
	return remembered(ctx, c.names, struct{}{}, func(ctx context.Context) string {
		name, _ := c.client.WhoAmI(ctx)
		return name
	})
}

// lacks is true only if the cluster has said no.
func (c *caller) lacks(ctx context.Context, r right) bool {
	return remembered(ctx, c.rights, r, func(ctx context.Context) bool {
		allowed, err := c.client.In(r.namespace).May(ctx, r.verb, r.resource, r.name)
		return err == nil && !allowed
	})
}

// has is true only if the cluster has said yes.
func (c *caller) has(ctx context.Context, r right) bool {
	type granted right
	return remembered(ctx, c.rights, granted(r), func(ctx context.Context) bool {
		allowed, _ := c.client.In(r.namespace).May(ctx, r.verb, r.resource, r.name)
		return allowed
	})
}

func remembered[Key comparable, Answer string | bool](ctx context.Context, answers *cache.Expiring, key Key, ask func(context.Context) Answer) Answer {
	if known, found := answers.Get(key); found {
		return known.(Answer)
	}
	limited, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	answer := ask(limited)
	// A tab that has closed must not leave its lack of an answer to the others.
	if ctx.Err() == nil {
		answers.Set(key, answer, answerLifetime)
	}
	return answer
}
