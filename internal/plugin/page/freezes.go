package page

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const maxFreezeBanners = 3

// freezeBanners are those in force.
type freezeBanners struct {
	Rows []freezeBanner
	More int
}

type freezeBanner struct {
	describe.Freeze
	// HeldAddress lists the runs that are held.
	HeldAddress string
	Buttons     buttons
}

func (s *Server) freezeBanners(ctx context.Context, now time.Time) (banners freezeBanners) {
	var holders []*v1alpha1.FreezeHolder
	engines, _ := s.engines.all()
	for _, engine := range engines {
		if holder := enginestate.Frozen(&engine.Status); holder != nil {
			holders = append(holders, holder)
		}
	}
	freezes, state := s.freezes.all()
	inForce := describe.FreezesInForce(freezes, holders, state.covers, now)
	banners.More = max(len(inForce)-maxFreezeBanners, 0)
	for _, freeze := range inForce[:len(inForce)-banners.More] {
		thaw := s.thawButtons(ctx, types.NamespacedName{Namespace: freeze.Namespace, Name: freeze.Name})
		banners.Rows = append(banners.Rows, freezeBanner{freeze, address("./", "show", heldGroup), thaw})
	}
	return banners
}
