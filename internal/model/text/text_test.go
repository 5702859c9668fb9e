package text

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestLine(t *testing.T) {
	for input, want := range map[string]string{
		"short":              "short",
		" two\r\n lines ":    "two lines",
		"\x1b[2Jx":           "�[2Jx",
		"a\xffb":             "a�b",
		"a\u202eb":           "a�b",
		"exactly 12 b":       "exactly 12 b",
		"just over 12!":      "just over…",
		"éééééééé":           "éééé…",
		"<<<":                "<…",
		"100%s and %d stay ": "100%s and…",
	} {
		if got := Line(input, 12); got != want {
			t.Errorf("Line(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestTailKeepsTheEnd(t *testing.T) {
	for input, want := range map[string]string{
		"a\r\n\tb\n":       "a\n\tb\n",
		"0123456789abcdef": "…789abcdef",
		"éééééééé":         "…éééé",
	} {
		if got := Tail(input, 12); got != want {
			t.Errorf("Tail(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestLastLinesKeepTheEndAndSkipBlankOnes(t *testing.T) {
	for s, want := range map[string]string{
		"ERROR: no\nLINE 1: x\n\n     ^\n\n":    "ERROR: no | LINE 1: x | ^",
		"1\n2\n3\n4\n5\n6":                      "2 | 3 | 4 | 5 | 6",
		"a\n" + strings.Repeat("b", 50) + "\n^": strings.Repeat("b", 23) + "… | ^",
		" \n":                                   "",
	} {
		if got := LastLines(s, 30); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzStoredSizeStaysWithinTheLimit(f *testing.F) {
	for _, unit := range []string{"a", "<", `"`, "\n", "\x00", "\xff", "\u2028", "😀"} {
		f.Add(strings.Repeat(unit, 100))
	}
	f.Fuzz(func(t *testing.T, input string) {
		const limit = 40
		for _, got := range []string{Line(input, limit), Tail(input, limit)} {
			stored, err := json.Marshal(got)
			if err != nil || len(stored) > limit+len(`""`) || !utf8.ValidString(got) {
				t.Errorf("%q is stored as %s, error %v", input, stored, err)
			}
		}
	})
}
