package effect

import "context"

// MarkNotified stores in a request's status which sinks know of it. It has a name of its own, so
// that its failure does not keep a run from claiming its request.
type MarkNotified StoreRequestStatus

func (e MarkNotified) Apply(ctx context.Context, p *Pass) error {
	return StoreRequestStatus(e).Apply(ctx, p)
}
