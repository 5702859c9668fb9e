package admission

import (
	"fmt"
	"strings"
	"testing"
)

func TestADefaultIsCheckedAsItWasTyped(t *testing.T) {
	ns := newNamespace(t)
	for parameter, because := range map[string]string{
		`type: Boolean, default: true`:                                "",
		`type: Boolean, default: "false", enum: [false]`:              "",
		`type: Integer, default: 20200219, enum: [1, "2", 20200219]`:  "",
		`type: Integer, default: -7, pattern: "-[0-9]", maxLength: 2`: "",
		`default: no`:                 "A is a String, and YAML may have changed",
		`enum: [1.10]`:                "A is a String, and YAML may have changed",
		`type: Integer, default: 1.5`: "not of its type",
		`type: Integer, default: 99999999999999999999`: "not of its type",
		`type: Integer, enum: [x]`:                     "not of its type",
		`type: Boolean, default: 1`:                    "not of its type",
		`enum: [a], default: b`:                        "not in enum",
		`maxLength: 3, default: abcd`:                  "longer than maxLength",
		`pattern: "a|b", default: ab`:                  "does not match pattern",
		// The API server neither compiles nor matches these, or it would refuse them.
		`pattern: "` + strings.Repeat("(a?){1000}", 25) + `", default: b`: "",
		`pattern: "(a{1000}", default: b`:                                 "",
		`pattern: "(?i)(a", default: b`:                                   "",
	} {
		err := ns.apply(plainEngine+"  parameters: [{name: A, "+parameter+"}]\n", "--dry-run=server", "--server-side")
		if (err == nil) != (because == "") || !strings.Contains(fmt.Sprint(err), because) {
			t.Errorf("%s: got %v, want %q", parameter, err, because)
		}
	}
}

func TestARequestKeepsItsValuesAsTheyWereTyped(t *testing.T) {
	ns := newNamespace(t)
	// An older kubectl takes a file that begins with a brace for JSON.
	const manifest = "---\n" + `{apiVersion: runengine.dev/v1alpha1, kind: RunRequest, metadata: {name: one%s}, spec: {engine: work%s}}`
	const values = ", parameters: {COUNT: 20200219, DRY: true, TENANT: acme}"
	ns.allowed(ns.apply(fmt.Sprintf(manifest, "", values)))
	ns.allowed(ns.apply(fmt.Sprintf(manifest, ", labels: {a: b}", values)))
	for _, other := range []string{"", strings.Replace(values, "219", "220", 1), strings.Replace(values, "true", "false", 1), strings.Replace(values, "acme", "all", 1), strings.Replace(values, "}", ", MORE: a}", 1)} {
		if err := ns.apply(fmt.Sprintf(manifest, "", other)); !strings.Contains(fmt.Sprint(err), "do not change") {
			t.Errorf("with %q: got %v", other, err)
		}
	}
	ns.allowed(ns.apply(fmt.Sprintf(manifest, "-more", "")))
	for name, refused := range map[string]string{"-more": values, "-list": ", parameters: {A: [a]}", "-object": ", parameters: {A: {}}"} {
		if ns.apply(fmt.Sprintf(manifest, name, refused)) == nil {
			t.Errorf("one%s takes %q", name, refused)
		}
	}
}
