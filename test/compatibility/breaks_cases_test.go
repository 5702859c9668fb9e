package compatibility

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// withField parses facts, beside the type of a field ".x" that every case has.
func withField(t *testing.T, lines string) listing {
	t.Helper()
	facts, err := parseListing(".x type: string\n" + lines)
	if err != nil {
		t.Fatal(err)
	}
	return facts
}

func TestAdditionsAndLooserLimitsBreakNothing(t *testing.T) {
	for name, c := range map[string]struct{ released, current string }{
		"the same":               {`A value: "a b: c"`, `A value: "a b: c"`},
		"a new verb":             {"", "stop command: true"},
		"a new shorthand":        {"--all takes: nothing", "--all takes: nothing\n--all shorthand: -a"},
		"a new enum value":       {".x enum: a", ".x enum: a\n.x enum: b"},
		"a new field with rules": {"", ".y type: object\n.y required: z\n.y maxProperties: 3\n.y default: {}"},
		"a higher maximum":       {".x maxLength: 9", ".x maxLength: 10"},
		"a lower minimum":        {".x minimum: 1", ".x minimum: -1"},
		"a lifted limit":         {".x maxItems: 9", ""},
		"a lifted pattern":       {".x pattern: ^a$", ""},
		"a lifted enum":          {".x enum: a\n.x enum: b", ""},
		"a field made optional":  {".x required: a\n.x required: b", ".x required: b"},
	} {
		t.Run(name, func(t *testing.T) {
			if found := breaks(withField(t, c.released), withField(t, c.current)); len(found) > 0 {
				t.Errorf("want no break, got %q", found)
			}
		})
	}
}

func TestRemovalsChangesAndTighterLimitsBreak(t *testing.T) {
	const isNew = " is new, on something that was released without it"
	for name, c := range map[string]struct{ released, current, want string }{
		"a removed verb":       {"stop command: true\nstop --all takes: nothing", "", "`stop` is gone"},
		"a removed field":      {".y type: array\n.y[].z type: string", "", "`.y` is gone"},
		"two of like names":    {".y type: string\n.yz type: string", "", "`.y` is gone\n`.yz` is gone"},
		"a removed enum value": {".x enum: a\n.x enum: b", ".x enum: b", "`.x enum: a` is gone"},
		"a removed default":    {".x default: 1", "", "`.x default: 1` is gone"},
		"a replaced alias":     {"stop alias: halt", "stop alias: end", "`stop alias: halt` is gone"},
		"a changed type":       {".y type: string", ".y type: integer\n.y maximum: 9", "`.y type: string` has become `integer`"},
		"a changed default":    {".x default: 1", ".x default: 2", "`.x default: 1` has become `2`"},
		"a changed pattern":    {".x pattern: ^a+$", ".x pattern: ^a$", "`.x pattern: ^a+$` has become `^a$`"},
		"a lower maximum":      {".x maxLength: 10", ".x maxLength: 9", "`.x maxLength: 10` has become `9`"},
		"a higher minimum":     {".x minimum: 0", ".x minimum: 1", "`.x minimum: 0` has become `1`"},
		"a first limit":        {"", ".x maxItems: 9", "`.x maxItems: 9`" + isNew},
		"a first enum":         {"", ".x enum: a", "`.x enum: a`" + isNew},
		"a first default":      {"", ".x default: 1", "`.x default: 1`" + isNew},
		"a further required":   {".x required: a", ".x required: a\n.x required: b", "`.x required: b`" + isNew},
	} {
		t.Run(name, func(t *testing.T) {
			found := breaks(withField(t, c.released), withField(t, c.current))
			if diff := cmp.Diff(c.want, strings.Join(found, "\n")); diff != "" {
				t.Errorf("breaks (-want +got):\n%s", diff)
			}
		})
	}
}

func TestABreakPassesOnlyWithItsOwnEntryInTheChangelog(t *testing.T) {
	const changed = "`.x default: 1` has become `2`"
	for changelog, want := range map[string]string{
		"":                                     changed,
		"| The default of `.x` has changed. |": changed,
		"| `.x default: 1` has become `3`. |":  changed,
		"| `.x default: 1` has become `2`. |":  "",
		"`.x default: 1` has\nbecome `2`.":     "",
	} {
		found := unannounced(breaks(withField(t, ".x default: 1"), withField(t, ".x default: 2")), changelog)
		if got := strings.Join(found, "\n"); got != want {
			t.Errorf("with the changelog %q: got %q, want %q", changelog, got, want)
		}
	}
}
