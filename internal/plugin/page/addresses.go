package page

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
)

// address is relative, so that it keeps the token. It takes names and values in turn, and leaves out the empty ones.
func address(path string, pairs ...string) string {
	query := url.Values{}
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

func addressOf(path string, key types.NamespacedName, pairs ...string) string {
	return address(path, append(pairs, "namespace", key.Namespace, "name", key.Name)...)
}

// keyIn takes only what can name an object, so that no query can choose another path of the API server.
func keyIn(query url.Values) (types.NamespacedName, error) {
	key := types.NamespacedName{Namespace: query.Get("namespace"), Name: query.Get("name")}
	if len(validation.IsDNS1123Label(key.Namespace))+len(validation.IsDNS1123Subdomain(key.Name)) > 0 {
		return key, fmt.Errorf("the address needs a namespace and a name, and has %q and %q", key.Namespace, key.Name)
	}
	return key, nil
}

// scopeIn is keyIn for a namespace alone, or for all.
func scopeIn(query url.Values) (types.NamespacedName, error) {
	key := types.NamespacedName{Namespace: query.Get("namespace")}
	if key.Namespace != "" && len(validation.IsDNS1123Label(key.Namespace)) > 0 {
		return key, fmt.Errorf("%q is no namespace", key.Namespace)
	}
	return key, nil
}

// addressOfRun stays that run's when its engine goes, or another gets the name.
func addressOfRun(path string, run cluster.RunRef, pairs ...string) string {
	return addressOf(path, run.Engine, append(pairs, "uid", string(run.UID), "run", fmt.Sprint(run.Number))...)
}

func runIn(query url.Values) (cluster.RunRef, error) {
	key, err := keyIn(query)
	run := cluster.RunRef{Engine: key, UID: types.UID(query.Get("uid")), Number: ptr.Deref(numberIn(query, "run"), 0)}
	if err == nil && (run.Number == 0 || run.UID == "" || len(validation.IsValidLabelValue(string(run.UID))) > 0) {
		err = errors.New("the address needs the run's number and its engine's UID")
	}
	return run, err
}

// numberIn is nil unless the query has a number from 0 under that name.
func numberIn(query url.Values, name string) *int32 {
	number, err := strconv.ParseUint(query.Get(name), 10, 31)
	if err != nil {
		return nil
	}
	return new(int32(number))
}

// link is one of several choices.
type link struct {
	Label, Address string
	Current        bool
}

// pages lead through a list that is longer than a screen.
type pages struct{ Range, Earlier, Later string }

// turnTo returns the places of the screen's first row, and of the row after its last. The total is above 0.
func (p *pages) turnTo(screen, total, perScreen int, addressOf func(screen string) string) (first, end int) {
	screen = min(screen, (total-1)/perScreen+1)
	first, end = (screen-1)*perScreen, min(screen*perScreen, total)
	if total > perScreen {
		p.Range = fmt.Sprintf("%d to %d of %d", first+1, end, total)
	}
	if first > 0 {
		p.Earlier = addressOf(text.OnlyIf(screen > 2, fmt.Sprint(screen-1)))
	}
	if end < total {
		p.Later = addressOf(fmt.Sprint(screen + 1))
	}
	return first, end
}
