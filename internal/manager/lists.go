package manager

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/packing"
	"github.com/runengine/runengine/internal/manager/trim"
)

// An informer decodes a whole list before it trims any item, unless the API server can send
// the list as a watch. The code here trims and packs each item as it arrives. Small pages would do
// too, but they cost etcd a count of all keys for each.

// itemsKey is the context's key for the listItems of a call.
type itemsKey struct{}

type listItems struct {
	kind   runtime.Object
	keep   func(runtime.Object) bool
	packer *packing.Packer
	items  []runtime.Object
}

func (l *listItems) read(body *json.Decoder) error {
	item := l.kind.DeepCopyObject()
	err := body.Decode(item)
	if l.keep(item) {
		l.items = append(l.items, l.packer.Pack(trim.Object(item)))
	}
	return err
}

// newInformer needs its client's transport wrapped by streamLists.
func newInformer(source toolscache.ListerWatcher, kind runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
	packer := &packing.Packer{}
	all := streamed(source, kind, func(runtime.Object) bool { return true }, packer)
	build := func(from toolscache.ListerWatcher) toolscache.SharedIndexInformer {
		return toolscache.NewSharedIndexInformer(from, kind, resync, indexers)
	}
	if _, ofEngines := kind.(*v1alpha1.RunEngine); ofEngines {
		return namespacedIndexes{packing.Informer(newStopsFirst(all, build), packer)}
	}
	return namespacedIndexes{packing.Informer(build(all), packer)}
}

// streamed leaves out of its lists what is not to be kept.
func streamed(source toolscache.ListerWatcher, kind runtime.Object, keep func(runtime.Object) bool, packer *packing.Packer) *toolscache.ListWatch {
	withContext := toolscache.ToListerWatcherWithContext(source)
	list := func(ctx context.Context, opts metav1.ListOptions) (runtime.Object, error) {
		read := &listItems{kind: kind, keep: keep, packer: packer}
		list, err := withContext.ListWithContext(context.WithValue(ctx, itemsKey{}, read), opts)
		if err != nil {
			return nil, err
		}
		page, err := meta.ListAccessor(list)
		if err != nil {
			return nil, err
		}
		return &internalversion.List{ListMeta: metav1.ListMeta{ResourceVersion: page.GetResourceVersion(), Continue: page.GetContinue()}, Items: read.items}, nil
	}
	return &toolscache.ListWatch{ListWithContextFunc: list, WatchFuncWithContext: withContext.WatchWithContext}
}

// streamLists puts a list's items into the call's listItems, and answers with the list without them.
type streamLists struct{ next http.RoundTripper }

func (s streamLists) RoundTrip(call *http.Request) (*http.Response, error) {
	list, wanted := call.Context().Value(itemsKey{}).(*listItems)
	if !wanted {
		return s.next.RoundTrip(call)
	}
	call = call.Clone(call.Context())
	call.Header.Set("Accept", runtime.ContentTypeJSON)
	response, err := s.next.RoundTrip(call)
	if err != nil || response.StatusCode != http.StatusOK {
		return response, err
	}
	defer response.Body.Close()
	// client-go repeats a call whose answer was cut short.
	list.items = nil
	rest, err := withoutItems(json.NewDecoder(response.Body), list.read)
	if err != nil {
		return nil, fmt.Errorf("reading the list: %w", err)
	}
	answer := *response
	answer.Body, answer.ContentLength = io.NopCloser(strings.NewReader(rest)), int64(len(rest))
	return &answer, nil
}

func withoutItems(body *json.Decoder, readItem func(*json.Decoder) error) (string, error) {
	fields := map[string]json.RawMessage{}
	err := eachMember(body, func(body *json.Decoder) error {
		name, err := body.Token()
		if err != nil {
			return err
		}
		if name == "items" {
			return eachMember(body, readItem)
		}
		var value json.RawMessage
		err = body.Decode(&value)
		fields[fmt.Sprint(name)] = value
		return err
	})
	if err != nil {
		return "", err
	}
	rest, err := json.Marshal(fields)
	return string(rest), err
}

// eachMember reads through an object, an array or a null.
func eachMember(body *json.Decoder, read func(*json.Decoder) error) error {
	if opening, err := body.Token(); err != nil || opening == nil {
		return err
	}
	for body.More() {
		if err := read(body); err != nil {
			return err
		}
	}
	_, err := body.Token()
	return err
}
