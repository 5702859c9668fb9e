package manager

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestAStopIsHeardWhileAllEnginesAreListedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		version := func(resourceVersion string, state v1alpha1.EngineState) *v1alpha1.RunEngine {
			return &v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "e", ResourceVersion: resourceVersion}, Spec: v1alpha1.RunEngineSpec{EngineState: state}}
		}
		lists, ofUnfinished := make(chan *v1alpha1.RunEngine, 1), watch.NewFake()
		var ofAll *watch.FakeWatcher
		informer := newStopsFirst(&toolscache.ListWatch{
			ListWithContextFunc: func(_ context.Context, opts metav1.ListOptions) (runtime.Object, error) {
				if opts.FieldSelector != "" {
					return &v1alpha1.RunEngineList{Items: []v1alpha1.RunEngine{*version("2", v1alpha1.EngineStateRestart)}}, nil
				}
				engine := <-lists
				return &v1alpha1.RunEngineList{ListMeta: metav1.ListMeta{ResourceVersion: engine.ResourceVersion}, Items: []v1alpha1.RunEngine{*engine}}, nil
			},
			WatchFuncWithContext: func(_ context.Context, opts metav1.ListOptions) (watch.Interface, error) {
				switch {
				case opts.SendInitialEvents != nil:
					return nil, errors.New("no list as a watch")
				case opts.FieldSelector != "":
					return ofUnfinished, nil
				}
				ofAll = watch.NewFake()
				return ofAll, nil
			},
		}, func(from toolscache.ListerWatcher) toolscache.SharedIndexInformer {
			return toolscache.NewSharedIndexInformer(from, &v1alpha1.RunEngine{}, 0, nil)
		})
		var heard []string
		_, err := informer.AddEventHandlerWithOptions(toolscache.ResourceEventHandlerFuncs{
			UpdateFunc: func(_, after any) { heard = append(heard, after.(*v1alpha1.RunEngine).ResourceVersion) },
		}, toolscache.HandlerOptions{})
		expect.NoError(t, err)
		read := func() string {
			time.Sleep(time.Minute)
			synctest.Wait()
			engine, _, _ := informer.GetIndexer().GetByKey("shop/e")
			return engine.(*v1alpha1.RunEngine).ResourceVersion
		}
		lists <- version("1", v1alpha1.EngineStateActive)
		go informer.RunWithContext(t.Context())
		expect.Equal(t, "the first version", read(), "1")

		ofAll.Error(&apierrors.NewResourceExpired("too old").ErrStatus)
		expect.Equal(t, "the version after a restart", read(), "1")
		ofUnfinished.Modify(version("3", v1alpha1.EngineStateStop))
		expect.Equal(t, "the version after a stop", read(), "3")
		expect.Equal(t, "what the handler has heard", heard, []string{"3"})

		lists <- version("2", v1alpha1.EngineStateRestart)
		expect.Equal(t, "the version after a list from before the stop", read(), "3")
		expect.Equal(t, "whether the second watch has ended", ofUnfinished.IsStopped(), true)
		ofAll.Modify(version("4", v1alpha1.EngineStateActive))
		expect.Equal(t, "the version after the next change", read(), "4")
	})
}
