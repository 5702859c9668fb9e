package parameters

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

// decode goes through JSON, as kubectl does.
func decode[T []v1alpha1.Parameter | given](t *testing.T, manifest string) (value T) {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte(manifest))
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	if again, err := json.Marshal(value); err != nil || len(again) != len(data) {
		t.Errorf("%s is written back as %s: %v", data, again, err)
	}
	return value
}

func TestAnIntegerOrABooleanNeedsNoQuotes(t *testing.T) {
	typed := decode[[]v1alpha1.Parameter](t, `[{name: COUNT, type: Integer, default: 1}, {name: DRY, type: Boolean, default: true},
  {name: SIZE, type: Integer, enum: [1, "2"], default: 2}, {name: TAG, default: ""}]`)
	for values, want := range map[string]string{
		`{}`: "map[COUNT:1 DRY:true SIZE:2 TAG:] <nil>",
		`{COUNT: 20200219, DRY: false, SIZE: "1"}`: "map[COUNT:20200219 DRY:false SIZE:1 TAG:] <nil>",
		`{COUNT: "9007199254740993", TAG: "1.10"}`: "map[COUNT:9007199254740993 DRY:true SIZE:2 TAG:1.10] <nil>",
		`{COUNT: 9007199254740993}`:                "a number so large that YAML may have rounded it: put it in quotes",
		`{COUNT: 1.5}`:                             `is an Integer, and "1.5" is not a whole number`,
		`{DRY: 1}`:                                 "neither true nor false",
		`{SIZE: 3}`:                                `is "3", which is not in its enum ["1" "2"]`,
		`{TAG: 1.10}`:                              "TAG is a String, and has 1.1 without quotes",
		`{TAG: 010}`:                               "TAG is a String, and has 8 without quotes",
		`{TAG: no}`:                                "TAG is a String, and has false without quotes",
	} {
		if got := fmt.Sprint(Values(typed, decode[given](t, values))); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", values, got, want)
		}
	}
}
