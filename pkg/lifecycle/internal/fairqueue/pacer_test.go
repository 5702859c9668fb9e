package fairqueue

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestANamespaceIsHeldToItsShareOnlyWhileAnotherIsAtWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := &Pacer{Share: 1}
		begin := func(namespace string, want time.Duration) (end func()) {
			t.Helper()
			asked := time.Now()
			if end = p.Begin(namespace); time.Since(asked) != want {
				t.Errorf("a pass of %s began after %s, want %s", namespace, time.Since(asked), want)
			}
			return end
		}
		first := begin("busy", 0)
		begin("busy", 0)()
		begin("quiet", 0)()
		time.AfterFunc(5*holdStep/2, first)
		begin("busy", 3*holdStep)

		time.AfterFunc(longestHold/2, begin("quiet", 0))
		begin("busy", longestHold)
		time.Sleep(company)
		begin("busy", 0)
	})
}
