package parameters

import (
	"maps"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
)

type given = map[string]v1alpha1.ParameterValue

var declared = []v1alpha1.Parameter{
	{Name: "TENANT", Pattern: "[a-z]+|[a-z]+-[0-9]"},
	{Name: "DRY", Type: v1alpha1.ParameterBoolean, Default: new(v1alpha1.ParameterValue("true"))},
	{Name: "COUNT", Type: v1alpha1.ParameterInteger, Default: new(v1alpha1.ParameterValue("1"))},
	{Name: "MODE", Enum: []v1alpha1.ParameterValue{"fast", "safe"}, Default: new(v1alpha1.ParameterValue("safe"))},
	{Name: "NOTE", Default: new(v1alpha1.ParameterValue("")), MaxLength: new(int32(4096))},
	{Name: "SHORT", Default: new(v1alpha1.ParameterValue("")), MaxLength: new(int32(2))},
}

func TestValuesArriveAsGivenAndDefaultsFillTheRest(t *testing.T) {
	const note = "'a' \"b\"\n$(HOME) <!channel>"
	got, err := Values(declared, given{"TENANT": "acme-1", "COUNT": "-7", "NOTE": note, "SHORT": "äö"})
	want := map[string]string{"TENANT": "acme-1", "DRY": "true", "COUNT": "-7", "MODE": "safe", "NOTE": note, "SHORT": "äö"}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestAnErrorNamesTheParameterAndTheRule(t *testing.T) {
	for _, c := range []struct{ name, value, want string }{
		{"TENANT", "acme; rm", `parameter TENANT is "acme; rm", which does not match its pattern`},
		{"TENANT", "acme\n", `parameter TENANT is "acme\n", which does not match its pattern`},
		{"TENANT", "", "does not match its pattern"},
		{"DRY", "yes", "parameter DRY is a Boolean"},
		{"COUNT", "010", "parameter COUNT is an Integer"},
		{"COUNT", "9223372036854775808", "parameter COUNT is an Integer"},
		{"MODE", "Fast", `parameter MODE is "Fast", which is not in its enum ["fast" "safe"]`},
		{"SHORT", "abc", "parameter SHORT is longer than its maxLength of 2"},
		{"NOTE", "a\x00b", "parameter NOTE has a NUL"},
		{"NOTE", strings.Repeat("€", 4000), "parameter NOTE takes all values together past 8 KiB"},
		{"tenant", "acme", `parameter "tenant" is unknown: the engine has TENANT, DRY,`},
	} {
		values := given{"TENANT": "acme"}
		values[c.name] = v1alpha1.ParameterValue(c.value)
		if _, err := Values(declared, values); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s=%.20q: got %v, want %q", c.name, c.value, err, c.want)
		}
	}
	if _, err := Values(declared, nil); err == nil || !strings.Contains(err.Error(), "TENANT has no default") {
		t.Errorf("with no value: %v", err)
	}
	if _, err := Values([]v1alpha1.Parameter{{Name: "A", Pattern: "("}}, given{"A": ""}); err == nil || !strings.Contains(err.Error(), "A has a pattern that is not valid") {
		t.Errorf("with a broken pattern: %v", err)
	}
}
