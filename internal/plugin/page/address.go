package page

import (
	"fmt"
	"net/url"
	"strconv"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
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
