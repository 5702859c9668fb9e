package worklist

import (
	"fmt"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestAListGivesTheSameValuesHoweverItWasSaved(t *testing.T) {
	for name, saved := range map[string]string{
		"clean":                "a b\nü\n",
		"CRLF":                 "a b\r\nü\r\n",
		"CR":                   "a b\rü",
		"a byte-order mark":    "\ufeffa b\nü",
		"two files, joined":    "\ufeffa b\n\ufeffü",
		"blanks":               "\n  a b\t\n \n\nü\u00a0\n\n",
		"UTF-16, from Windows": "\xff\xfea\x00 \x00b\x00\r\x00\n\x00\xfc\x00",
	} {
		expect.Equal(t, name, Lines([]byte(saved)), []string{"a b", "ü"})
	}
}

func TestAMistakeInAListIsNamed(t *testing.T) {
	numbered := func(n int, prefix string) (values []string) {
		for i := range n {
			values = append(values, fmt.Sprint(prefix, i))
		}
		return values
	}
	for want, values := range map[string][]string{
		"have no values":                nil,
		"number 2 is empty":             {"a", " "},
		`number 1 and 3 are both "a"`:   {"a", "b", "a"},
		"10001 values":                  numbered(MaxValues+1, ""),
		"longer than 1024 bytes":        {strings.Repeat("x", 1025)},
		"longer than 256 KiB together":  numbered(300, strings.Repeat("x", 1000)),
		"number 1 is not text in UTF-8": Lines([]byte("M\xfcller")),
	} {
		expect.Contains(t, "the error", fmt.Sprint(Check(values)), want)
	}
	expect.NoError(t, Check(append(numbered(MaxValues-2, "tenant-"), `"$(X)"`, "A")))
}

func TestAValueThatHasSucceededIsSkippedEvenAfterItWasLeftOutOnce(t *testing.T) {
	second, skipped := List{Values: []string{"a", "b", "c"}}.Following(indexes.Of(0, 2), []string{"d", "c", "b"})
	expect.Equal(t, "skipped in the second run", skipped.String(), "1")

	again, same := second.Following(skipped, second.Values)
	expect.Equal(t, "the same, worked out twice", again.Digest()+same.String(), second.Digest()+skipped.String())

	third, skipped := second.Following(indexes.Of(0, 1), []string{"a", "b", "c", "d"})
	expect.Equal(t, "skipped in the third", skipped.String(), "0,2,3")
	expect.Equal(t, "what it remembers besides", len(third.DoneBefore), 0)
}

func FuzzAListThatIsTakenReadsTheSameWhenSavedClean(f *testing.F) {
	for _, saved := range []string{"acme\nglobex\n", "\ufeff acme \r\n\r\n\ufeffglobex", "\xff\xfea\x00\n\x00", "a\na"} {
		f.Add([]byte(saved))
	}
	f.Fuzz(func(t *testing.T, saved []byte) {
		if values := Lines(saved); Check(values) == nil {
			expect.Equal(t, "the values", Lines([]byte(strings.Join(values, "\n"))), values)
		}
	})
}
