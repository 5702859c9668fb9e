package runner

import (
	"iter"
	"strings"
)

// references yields the NAME of each $(NAME) that the kubelet would look up. It reads $$ as a plain $.
func references(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; ; {
			_, rest, _ = strings.Cut(rest, "$")
			if rest == "" {
				return
			}
			if rest[0] != '(' {
				rest = rest[1:]
				continue
			}
			name, after, closed := strings.Cut(rest[1:], ")")
			if !closed || !yield(name) {
				return
			}
			rest = after
		}
	}
}
