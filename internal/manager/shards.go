package manager

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/internal/manager/shard"
)

// name is the field manager's, and begins the Lease's.
const name = "runengine-manager"

// abandonedAfter is far more than clocks differ by. A Lease that old need not be watched to be known as dead.
const abandonedAfter = time.Hour

var ourLeases = regexp.MustCompile("^" + name + "(-[0-9a-f]{10})?$")

// LeaseName is that of the managers with the selector, which is nil for those that serve all engines.
func LeaseName(selector labels.Selector) string {
	if selector == nil {
		return name
	}
	sum := sha256.Sum256([]byte(shard.Canonical(selector)))
	return fmt.Sprintf("%s-%x", name, sum[:5])
}

// exclusiveLock is not taken while a rival lives: another Lease whose selector can match the same
// engine. Leader election logs the refusal, and tries again. It makes one call at a time.
type exclusiveLock struct {
	*resourcelock.LeaseLock
	selector labels.Selector
	now      func() time.Time
	// taken spares renewals the check: whoever comes later gives way.
	taken bool
	seen  map[string]sighting
}

// sighting is when a version of a rival was first seen.
type sighting struct {
	version string
	at      time.Time
}

// newExclusiveLock puts the selector into the holder's identity, so that one write states both.
func newExclusiveLock(lock *resourcelock.LeaseLock, selector labels.Selector) *exclusiveLock {
	if selector != nil {
		lock.LockConfig.Identity += " " + shard.Canonical(selector)
	}
	return &exclusiveLock{LeaseLock: lock, selector: selector, now: time.Now, seen: map[string]sighting{}}
}

func (l *exclusiveLock) Create(ctx context.Context, holder resourcelock.LeaderElectionRecord) error {
	return l.take(ctx, holder, l.LeaseLock.Create)
}

func (l *exclusiveLock) Update(ctx context.Context, holder resourcelock.LeaderElectionRecord) error {
	if l.taken {
		return l.LeaseLock.Update(ctx, holder)
	}
	return l.take(ctx, holder, l.LeaseLock.Update)
}

// take looks again after its write: of two that passed the first look together, at least one then sees the other.
func (l *exclusiveLock) take(ctx context.Context, holder resourcelock.LeaderElectionRecord, write func(context.Context, resourcelock.LeaderElectionRecord) error) error {
	if err := l.outlastRivals(ctx); err != nil {
		return err
	}
	if err := write(ctx, holder); err != nil {
		return err
	}
	if err := l.outlastRivals(ctx); err != nil {
		holder.HolderIdentity = ""
		return errors.Join(err, l.LeaseLock.Update(ctx, holder))
	}
	l.taken = true
	return nil
}

// outlastRivals fails while any rival lives. It looks at them all, so that their times run together.
func (l *exclusiveLock) outlastRivals(ctx context.Context) error {
	leases, err := l.Client.Leases(l.LeaseMeta.Namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return fmt.Errorf("looking for managers that serve the same engines: %w", err)
	}
	var refusals []error
	for i := range leases.Items {
		if lease := &leases.Items[i]; l.isRival(lease) {
			refusals = append(refusals, l.outlast(ctx, lease))
		}
	}
	return errors.Join(refusals...)
}

func (l *exclusiveLock) isRival(lease *coordinationv1.Lease) bool {
	abandoned := lease.Spec.RenewTime != nil && l.now().Sub(lease.Spec.RenewTime.Time) > abandonedAfter
	if lease.Name == l.LeaseMeta.Name || !ourLeases.MatchString(lease.Name) || ptr.Deref(lease.Spec.HolderIdentity, "") == "" || abandoned {
		return false
	}
	return shard.Overlap(l.selector, selectorOf(lease))
}

// outlast frees a rival that has not changed for as long as a Lease lasts. As when a Lease is taken
// over, that write makes a renewal which is still on its way fail.
func (l *exclusiveLock) outlast(ctx context.Context, rival *coordinationv1.Lease) error {
	if l.seen[rival.Name].version != rival.ResourceVersion {
		l.seen[rival.Name] = sighting{rival.ResourceVersion, l.now()}
	}
	if l.now().Sub(l.seen[rival.Name].at) < leaseDuration {
		return fmt.Errorf("standing by: this manager serves %s, which overlaps with %s of the holder of Lease %s; stop that manager, or make the selectors disjoint",
			describe(l.selector), describe(selectorOf(rival)), rival.Name)
	}
	rival.Spec.HolderIdentity = nil
	// Only shards have the right, and a manager without a selector must be able to follow them.
	if _, err := l.Client.Leases(rival.Namespace).Update(ctx, rival, metav1.UpdateOptions{}); err != nil && !apierrors.IsForbidden(err) {
		return fmt.Errorf("freeing the expired Lease %s: %w", rival.Name, err)
	}
	return nil
}

// selectorOf takes a selector that it cannot read to match everything.
func selectorOf(lease *coordinationv1.Lease) labels.Selector {
	_, text, _ := strings.Cut(ptr.Deref(lease.Spec.HolderIdentity, ""), " ")
	selector, _ := shard.Parse(text)
	return selector
}

func describe(selector labels.Selector) string {
	if selector == nil {
		return "all engines"
	}
	return "the engines with " + shard.Canonical(selector)
}
