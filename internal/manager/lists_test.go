package manager

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestAListIsReadItemByItem(t *testing.T) {
	for name, tc := range map[string]struct {
		body, rest string
		items      []int
	}{
		"items last":  {`{"kind":"L","metadata":{"continue":"c"},"items":[1,2]}`, `{"kind":"L","metadata":{"continue":"c"}}`, []int{1, 2}},
		"items first": {`{"items":[1],"kind":"L"}`, `{"kind":"L"}`, []int{1}},
		"null":        {`{"kind":"L","items":null}`, `{"kind":"L"}`, nil},
		// Part of a list must never pass for the whole.
		"cut within the items": {`{"kind":"L","items":[1,2`, "", []int{1, 2}},
		"cut after them":       {`{"items":[1]`, "", []int{1}},
	} {
		t.Run(name, func(t *testing.T) {
			var items []int
			rest, err := withoutItems(json.NewDecoder(strings.NewReader(tc.body)), func(body *json.Decoder) error {
				items = append(items, 0)
				return body.Decode(&items[len(items)-1])
			})
			if rest != tc.rest || (err != nil) != (tc.rest == "") || !slices.Equal(items, tc.items) {
				t.Errorf("got %v, %q and %v", items, rest, err)
			}
		})
	}
}
