package page

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func freezeNamed(name, reason string) v1alpha1.RunFreeze {
	return v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name}, Spec: v1alpha1.RunFreezeSpec{Reason: reason}}
}

func TestABannerTellsOfEachFreezeInForceAsText(t *testing.T) {
	ended := freezeNamed("ended", "over")
	ended.Spec.Until = new(metav1.Unix(1, 0))
	api := withMigrate()
	api.freezes = []v1alpha1.RunFreeze{ended}
	for i := range maxFreezeBanners + 2 {
		api.freezes = append(api.freezes, freezeNamed(fmt.Sprint("inc-", i), "<b>INC</b>"))
	}
	html := serve(t, api, Options{}).content("", "2 more are in force")
	expect.Contains(t, "the page", html, "Freeze shop/inc-0 holds new runs until it is lifted", "&lt;b&gt;INC")
	expect.Equal(t, "banners", strings.Count(html, `id="freeze/`), maxFreezeBanners)
	for _, unwanted := range []string{"<b>", "shop/ended", "Held"} {
		if strings.Contains(html, unwanted) {
			t.Errorf("the page has %q:\n%s", unwanted, html)
		}
	}
}

func TestWhoMayNotListFreezesSeesThoseThatHoldARun(t *testing.T) {
	api, held := withMigrate(), engineIn(v1alpha1.PhaseInitialized, "held")
	held.Status.Reason = v1alpha1.ReasonFrozen
	held.Status.Freeze = &v1alpha1.FreezeStatus{Holder: &v1alpha1.FreezeHolder{Namespace: "locks", Name: "everywhere", Reason: "INC-7"}}
	api.engines = append(api.engines, held)
	html := serve(t, api, Options{}).content("?show=held", "Held now: 1")
	expect.Contains(t, "the page", html, "Freeze locks/everywhere holds new runs", "Held now: 1", "<strong>1</strong> Held")
	expect.Equal(t, "the held engines", enginesIn(html), []string{"held"})
}
