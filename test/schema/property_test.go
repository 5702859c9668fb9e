package schema

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// hostileValues are JSON texts at and past the edges of every type in the API.
var hostileValues = slices.Concat(
	strings.Fields(`null true false {} [] [null] [1] ["a"] [[]] {"a":null} {"a":1}`),
	strings.Fields(`0 -0 1 -1 0.5 80.0 1e3 80.00000000001 1000000000.5 -1000000000.5 5e-324 1e21 1.7e308`),
	strings.Fields(`2147483647 2147483648 -2147483648 -2147483649 9007199254740993 9223372036854775807 9223372036854775808 -9223372036854775809`),
	strings.Fields(`"" "a" "/a" "\u0000" "\ud800" "1\n" "1" "1." ".5" "+" "1Ki" "9Ei" "1ki" "1e" "1E" "1e99" "1e-99"`),
	strings.Fields(`"1e1.5" "1e-99999999" "1e99999999" "1e99999999999999999999"`),
	strings.Fields(`"2026-01-01T00:00:00Z" "2026-01-01t00:00:00z" "2026-02-30T00:00:00Z" "2026-01-01T23:59:60Z" "2026-01-01"`),
	strings.Fields(`"2026-01-01T00:00:00+99:99" "2026-01-01T00:00:00x5Z" "2026-01-01T00:00:00ZT" "0000-01-01T00:00:00+23:59" "9999-12-31T23:59:59-23:59"`),
	[]string{strconv.Quote(strings.Repeat("9", 300))},
)

func TestWhateverTheSchemaAcceptsDecodesInEveryPlace(t *testing.T) {
	validator := newValidator(t)
	for _, place := range ourPlaces() {
		values := slices.Clone(hostileValues)
		for _, allowed := range place.schema.Enum {
			values = append(values, string(allowed.Raw))
		}
		if items := place.schema.Items; items != nil && len(items.Schema.Enum) > 0 {
			values = append(values, "["+string(items.Schema.Enum[0].Raw)+"]")
		}
		reached := false
		for _, value := range values {
			accepted, err := tryValue(t.Context(), validator, place, value)
			if err != nil {
				t.Error(err)
			}
			reached = reached || accepted && value != "null"
		}
		if !reached {
			t.Errorf("%s accepted nothing, so nothing is shown about it: add a good value to hostileValues", place)
		}
	}
}

// The server may be older than the validation library, and laxer.
func TestWhateverTheServerAcceptsDecodesForEveryType(t *testing.T) {
	const manifest = `{"apiVersion": "runengine.dev/v1alpha1", "kind": "RunEngine", "metadata": {"name": "dry-run"}, "spec": {"template": %s}}`
	tests := []struct{ name, template string }{
		{"int32", `{"spec": {"containers": [], "priority": %s}}`},
		{"int64", `{"spec": {"containers": [], "activeDeadlineSeconds": %s}}`},
		{"int-or-string", `{"spec": {"containers": [{"name": "a", "livenessProbe": {"tcpSocket": {"port": %s}}}]}}`},
		{"quantity", `{"spec": {"containers": [], "overhead": {"cpu": %s}}}`},
		{"time", `{"metadata": {"creationTimestamp": %s}}`},
		{"string", `{"metadata": {"name": %s}}`},
		{"boolean", `{"spec": {"containers": [], "hostPID": %s}}`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			reached := false
			for _, value := range hostileValues {
				body := fmt.Appendf(nil, manifest, fmt.Sprintf(test.template, value))
				request := server.Post().AbsPath(engines).SetHeader("Content-Type", "application/json").Param("dryRun", "All")
				stored, err := request.Body(body).DoRaw(t.Context())
				if err != nil {
					wantRefusal(t, err)
					continue
				}
				reached = reached || value != "null"
				if test.name == "quantity" && slowQuantity.MatchString(value) {
					t.Errorf("%s is accepted, but decoding it takes too long", value)
				} else if err := roundTrip(stored); err != nil {
					t.Errorf("%s is accepted, but %v", value, err)
				}
			}
			if !reached {
				t.Error("no value was accepted, so nothing is shown")
			}
		})
	}
}

// Pass -rapid.seed=0 for a random seed, and -rapid.checks for a longer search.
func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "3000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

func TestWhateverTheSchemaAcceptsDecodesForRandomValues(t *testing.T) {
	validator := newValidator(t)
	quoted := func(pattern string) *rapid.Generator[string] {
		return rapid.Map(rapid.StringMatching(pattern), strconv.Quote)
	}
	numbers := rapid.OneOf(
		rapid.StringMatching(`-?(0|[1-9][0-9]{0,20})(\.0{0,12}[0-9])?(e-?[0-9]{1,3})?`),
		rapid.StringMatching(`-?(21474836[45][0-9]|92233720368547758[01][0-9])(\.[0-9])?`),
	)
	quantities := quoted(`[+-]?[0-9]{0,40}\.?[0-9]{0,40}([KMGTPEk]i?|[num]|[eE][+-]?[0-9]{0,12}(\.[0-9])?)?`)
	times := quoted(`[0-9]{4}-(0[0-9]|1[0-3])-[0-3][0-9][Tt][0-2][0-9]:[0-6][0-9]:[0-6][0-9]([.,][0-9]{0,11})?([Zz]|[+-][0-2][0-9]:[0-6][0-9])`)

	// Most places hold plain strings, so a draw from all of them would waste the search.
	var integers, amounts, instants []place
	for _, place := range ourPlaces() {
		switch {
		case place.holdsQuantity():
			amounts = append(amounts, place)
		case place.schema.Format == "date-time":
			instants = append(instants, place)
		case place.schema.Type == "integer" || place.schema.XIntOrString:
			integers = append(integers, place)
		}
	}
	tests := []struct {
		name   string
		places []place
		values *rapid.Generator[string]
	}{
		{"integers", integers, numbers},
		{"quantities", amounts, rapid.OneOf(numbers, quantities)},
		{"times", instants, times},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			acceptances := 0
			rapid.Check(t, func(t *rapid.T) {
				place := test.places[rapid.IntRange(0, len(test.places)-1).Draw(t, "place")]
				accepted, err := tryValue(t.Context(), validator, place, test.values.Draw(t, "value"))
				if err != nil {
					t.Fatal(err)
				}
				if accepted {
					acceptances++
				}
			})
			t.Logf("%d values accepted in %d places", acceptances, len(test.places))
			if acceptances == 0 {
				t.Error("no value was accepted, so nothing is shown")
			}
		})
	}
}

// ourPlaces leaves out the object's own kind and metadata, which the API server
// decodes for itself.
func ourPlaces() []place {
	return slices.DeleteFunc(places(installedSchema()), func(p place) bool {
		return p.steps[0] != ".spec" && p.steps[0] != ".status"
	})
}

// tryValue fails if the schema accepts value at the place and the manager could
// not decode it and encode it again.
func tryValue(ctx context.Context, validator validator, place place, value string) (accepted bool, err error) {
	stored, accepted := validator.admit(ctx, place, value)
	if !accepted {
		return false, nil
	}
	if slowQuantity.MatchString(value) && place.holdsQuantity() {
		err = errors.New("decoding it takes too long")
	} else {
		err = roundTrip(stored)
	}
	if err != nil {
		return true, fmt.Errorf("%s accepts %s, but %w", place, value, err)
	}
	return true, nil
}

// slowQuantity matches by size, since a decoder that hangs cannot be interrupted:
// its work grows with the exponent's value and the number of digits.
var slowQuantity = regexp.MustCompile(`[eE][+-]?[0-9]{4}|[0-9]{100}`)

// holdsQuantity asks the Go types, so that the answer does not rest on the schema under test.
func (p place) holdsQuantity() bool {
	return roundTrip(p.holding(`"1Ki"`)) == nil && roundTrip(p.holding(`"a"`)) != nil
}

func roundTrip(stored []byte) error {
	decoded, err := decode(stored)
	if err != nil {
		return fmt.Errorf("decoding fails: %w", err)
	}
	if _, err := json.Marshal(decoded.DeepCopy()); err != nil {
		return fmt.Errorf("encoding fails: %w", err)
	}
	return nil
}
