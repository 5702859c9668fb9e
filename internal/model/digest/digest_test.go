package digest

import (
	"encoding/json"
	"testing"
)

func TestOnlyContentCounts(t *testing.T) {
	const base = `{"a":1,"list":["x","y"]}`
	for document, same := range map[string]bool{
		`{"list":["x","y"],"a":1}`:                          true,
		`{"a":1,"list":["x","y"],"b":null,"c":[]}`:          true,
		`{"a":1,"list":["x","y"],"b":{"c":{},"d":null}}`:    true,
		`{"a":1,"list":["y","x"]}`:                          false,
		`{"a":"1","list":["x","y"]}`:                        false,
		`{"a":1,"list":["x","y"],"b":false}`:                false,
		`{"a":1,"list":["x","y"],"b":""}`:                   false,
		`{"a":1,"list":["x","y"],"b":[{}]}`:                 false,
		`{"a":1.00000000000000000000001,"list":["x", "y"]}`: false,
	} {
		if got := Of(json.RawMessage(document)) == Of(json.RawMessage(base)); got != same {
			t.Errorf("%s has the digest of %s: %v, want %v", document, base, got, same)
		}
	}
}
