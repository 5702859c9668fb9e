package fairqueue

import (
	"testing"
	"testing/synctest"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func TestANamespaceIsHeldToItsShareOnlyWhilePassesAreSlowAndAnotherIsAtWork(t *testing.T) {
	for name, tc := range map[string]struct {
		passesTake          time.Duration
		ofOther, ofNewcomer int
		held                time.Duration
	}{
		"both hold":                   {slowPass, Normal, Normal, 3 * holdStep},
		"passes are quick":            {slowPass / 2, Normal, Normal, 0},
		"the other has only its rest": {slowPass, Low, Normal, 0},
		"it is a stop":                {slowPass, Normal, Urgent, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := &pacer{share: 1, underWay: map[reconcile.Request]pass{}}
				p.begin(engine("a1"), Normal)
				p.begin(engine("b1"), tc.ofOther)
				time.Sleep(tc.passesTake)
				p.end(engine("b1"))
				time.AfterFunc(5*holdStep/2, func() { p.end(engine("a1")) })
				asked := time.Now()
				p.begin(engine("a2"), tc.ofNewcomer)
				if time.Since(asked) != tc.held {
					t.Errorf("it was held for %s, want %s", time.Since(asked), tc.held)
				}
			})
		})
	}
}
