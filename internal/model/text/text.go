// Package text makes what pods and servers say fit to store and to print.
package text

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

const ellipsis = "…"

// Line returns the beginning of s as one printable line of at most limit stored bytes.
func Line(s string, limit int) string {
	s = Printable(strings.Join(strings.Fields(s), " "))
	if Size(s) <= limit {
		return s
	}
	room := limit - len(ellipsis)
	for i, r := range s {
		room -= runeSize(r)
		if room < 0 {
			s = s[:i]
			break
		}
	}
	return s + ellipsis
}

// Tail returns the end of s, printable and at most limit stored bytes, with its lines and tabs.
func Tail(s string, limit int) string {
	s = Printable(strings.ReplaceAll(s, "\r\n", "\n"))
	excess := Size(s) - limit
	if excess <= 0 {
		return s
	}
	excess += len(ellipsis)
	for i, r := range s {
		if excess <= 0 {
			return ellipsis + s[i:]
		}
		excess -= runeSize(r)
	}
	return ellipsis
}

// LastLines returns the last few lines of s that are not blank, as one line of at most limit stored
// bytes. The very last may say little, like the ^ with which psql points at a mistake.
func LastLines(s string, limit int) string {
	const (
		few       = 5
		separator = " | "
	)
	var kept []string
	for _, line := range slices.Backward(strings.Split(s, "\n")) {
		line = Line(line, limit)
		if line == "" {
			continue
		}
		if len(kept) == few || limit < len(ellipsis) {
			break
		}
		kept = append(kept, line)
		limit -= Size(line) + len(separator)
	}
	slices.Reverse(kept)
	return strings.Join(kept, separator)
}

// Printable replaces invalid UTF-8 and whatever could drive a terminal.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)) {
			return utf8.RuneError
		}
		return r
	}, s)
}

// Size counts bytes as JSON stores them, since that is what bounds a status.
func Size(s string) int {
	total := 0
	for _, r := range s {
		total += runeSize(r)
	}
	return total
}

func runeSize(r rune) int {
	switch r {
	case '<', '>', '&', '\u2028', '\u2029':
		return len(`\u0000`)
	case '"', '\\', '\n', '\t':
		return len(`\n`)
	}
	if r < ' ' {
		return len(`\u0000`)
	}
	return utf8.RuneLen(r)
}

// Paragraph joins the sentences that are not empty. Quoted ones may lack their full stop.
func Paragraph(sentences ...string) string {
	var whole []string
	for _, sentence := range sentences {
		if strings.HasSuffix(sentence, ".") || strings.HasSuffix(sentence, ellipsis) {
			whole = append(whole, sentence)
		} else if sentence != "" {
			whole = append(whole, sentence+".")
		}
	}
	return strings.Join(whole, " ")
}

// List names the first few, and counts the rest.
func List(names []string, few int) string {
	return strings.Join(names[:min(len(names), few)], ", ") + AndMore(len(names)-few)
}

// AndMore follows a list that leaves so many out. It is empty unless that is at least one.
func AndMore(count int) string {
	if count <= 0 {
		return ""
	}
	return fmt.Sprintf(" and %d more", count)
}

// Time is how a message names a moment.
func Time(t time.Time) string {
	return t.UTC().Format(time.RFC3339)
}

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
