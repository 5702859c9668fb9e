//go:build e2e

package e2e

import (
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/testing/expect"
)

// await refreshes object until ready accepts it.
func (ns *namespace) await(object client.Object, what string, ready func() bool) {
	ns.t.Helper()
	expect.Eventually(ns.t, object.GetName()+" "+what, func() error {
		if err := ns.read(object); err != nil {
			return err
		}
		return expect.That(ready(), "it has not happened")
	})
}

func (ns *namespace) awaitGone(object client.Object) {
	ns.t.Helper()
	expect.Eventually(ns.t, object.GetName()+" to go", func() error {
		err := ns.read(object)
		if apierrors.IsNotFound(err) {
			return nil
		}
		return errors.Join(err, fmt.Errorf("it has the finalizers %v", object.GetFinalizers()))
	})
}
