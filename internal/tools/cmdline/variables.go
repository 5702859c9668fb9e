package cmdline

import (
	"regexp"
	"strings"
)

// Variables is what $(NAME) stands for.
type Variables struct {
	// Lookup is like os.LookupEnv.
	Lookup func(name string) (string, bool)
	// Pending reports whether a variable gets its value only later, or in another pod.
	Pending func(name string) bool
}

var reference = regexp.MustCompile(`\$?\$\([A-Za-z_][-A-Za-z0-9_.]*\)`)

// An expansion is a word with its variables replaced, and the names of those.
type expansion struct {
	text                 string
	used, pending, unset []string
}

// expand goes through the word once, so a value is never read for further variables.
// As under the kubelet, $$(NAME) gives the text $(NAME), and so does a variable that is not set.
func (v Variables) expand(word string) expansion {
	var e expansion
	e.text = reference.ReplaceAllStringFunc(word, func(written string) string {
		if strings.HasPrefix(written, "$$") {
			return written[1:]
		}
		name := strings.Trim(written, "$()")
		e.used = append(e.used, name)
		value, set := v.Lookup(name)
		switch {
		case v.Pending(name):
			e.pending = append(e.pending, name)
		case set:
			return value
		default:
			e.unset = append(e.unset, name)
		}
		return written
	})
	return e
}
