package delivery

import (
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
)

// message is all that a sink is told.
type message struct {
	v1alpha1.Notification
	engine    types.NamespacedName
	engineUID types.UID
}
