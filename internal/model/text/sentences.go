package text

import "strings"

// OnlyIf is empty unless the condition holds.
func OnlyIf(condition bool, sentence string) string {
	if condition {
		return sentence
	}
	return ""
}

// Followed adds a note to a message, which may end in someone else's words with no full stop.
func Followed(message, note string) string {
	if strings.HasSuffix(message, ".") {
		return message + " " + note
	}
	return message + " – " + note
}
