package follow

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"

	"github.com/runengine/runengine/api/v1alpha1"
)

// A list would lose the last status of an engine that is deleted as soon as its run has ended.
func TestAFeedResumesABrokenWatchAndTellsOfAnOutageOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		at := func(version string) *v1alpha1.RunEngine {
			return &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{ResourceVersion: version}}
		}
		var seen []string
		unreachable, outages := 3, 0
		connect := func(_ context.Context, options metav1.ListOptions) (watch.Interface, error) {
			stream := watch.NewRaceFreeFake()
			switch {
			case options.ResourceVersion == "1":
				stream.Modify(at("2"))
				stream.Error(&apierrors.NewInternalError(io.ErrUnexpectedEOF).ErrStatus)
			case unreachable > 0:
				unreachable--
				return nil, io.ErrClosedPipe
			case options.ResourceVersion == "2":
				stream.Delete(at("3"))
			default:
				return nil, apierrors.NewUnauthorized("expired")
			}
			stream.Stop()
			return stream, nil
		}
		err := feedAfter(&cache.ListWatch{WatchFuncWithContext: connect}, at("1")).Watch(t.Context(),
			func(event watch.Event) { seen = append(seen, string(event.Type)) }, func() { outages++ })
		if got := strings.Join(seen, " "); got != "MODIFIED DELETED" || outages != 1 || !apierrors.IsUnauthorized(err) {
			t.Errorf("it passes on %q and %d outages, and ends with %v", got, outages, err)
		}
	})
}

func TestAFeedGivesUpOnAClusterThatStaysAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		away := &cache.ListWatch{WatchFuncWithContext: func(context.Context, metav1.ListOptions) (watch.Interface, error) { return nil, io.ErrClosedPipe }}
		from := &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{ResourceVersion: "1"}}
		if err := feedAfter(away, from).Watch(t.Context(), func(watch.Event) {}, func() {}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("it ends with %v", err)
		}
	})
}
