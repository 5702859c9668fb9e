package lifecycle

import (
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// RememberedWrites is for the scenes, which import this package.
func (r *Reconciler) RememberedWrites(engine types.NamespacedName) map[types.UID]client.Object {
	return r.memory.writes.Get(engine)
}
