package printer

import "testing"

func TestALogCannotDriveTheTerminal(t *testing.T) {
	for line, want := range map[string]string{
		"grüß\tdich\r\n":                 "grüß\tdich\r\n",
		"\x1b[31mred\n":                  "\x1b[31mred\x1b[0m\n",
		"\x1b]0;title\x07\x1b[2J\u009bx": "\ufffd]0;title\ufffd\ufffd[2J\ufffdx",
		"\xff\u202e\b\n":                 "\ufffd\ufffd\ufffd\n",
	} {
		if got := string(forTerminal([]byte(line))); got != want {
			t.Errorf("%q shows as %q, want %q", line, got, want)
		}
	}
}
