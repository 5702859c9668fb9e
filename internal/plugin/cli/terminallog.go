package cli

import (
	"bytes"
	"regexp"
	"unicode"
	"unicode/utf8"
)

var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// forTerminal leaves a line of a log its colours and carriage returns, which reach no further
// than that line, and replaces all else that could drive a terminal.
func forTerminal(line []byte) []byte {
	line, ended := bytes.CutSuffix(line, []byte("\n"))
	var safe []byte
	done := 0
	for _, code := range colourCode.FindAllIndex(line, -1) {
		safe = append(append(safe, bytes.Map(disarm, line[done:code[0]])...), line[code[0]:code[1]]...)
		done = code[1]
	}
	if safe = append(safe, bytes.Map(disarm, line[done:])...); done > 0 {
		safe = append(safe, "\x1b[0m"...)
	}
	if ended {
		safe = append(safe, '\n')
	}
	return safe
}

func disarm(r rune) rune {
	if r != '\t' && r != '\r' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
		return utf8.RuneError
	}
	return r
}
