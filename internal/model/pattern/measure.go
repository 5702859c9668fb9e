package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxLength = 256
	// maxSize has room for .{1,1000}, the longest repeat that RE2 takes.
	maxSize = 2048
	// maxUnicodeClasses bounds parsing and memory: \pL alone has over 600 ranges.
	maxUnicodeClasses = 12
	// maxFoldedRunes has room for the common ideographs.
	maxFoldedRunes = 24 << 10
)

var (
	errTooComplex = errors.New("is too complex: use smaller repeat counts, and fewer Unicode classes")
	errWideFold   = errors.New("is too complex: with (?i), use narrower ranges of characters")
)

// measure returns about how many instructions an expression would compile to.
func measure(expression string) (int, error) {
	if utf8.RuneCountInString(expression) > maxLength {
		return 0, fmt.Errorf("is longer than %d characters", maxLength)
	}
	if foldedRunes(expression) > maxFoldedRunes {
		return 0, errWideFold
	}
	if strings.Count(strings.ToLower(expression), `\p`) > maxUnicodeClasses {
		return 0, errTooComplex
	}
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return 0, fmt.Errorf("is not valid: %w", err)
	}
	size := sizeOf(parsed)
	if size > maxSize {
		return 0, errTooComplex
	}
	return size, nil
}

// sizeOf cannot overflow, as the parser lets nested repeats multiply to 1000 at most.
func sizeOf(re *syntax.Regexp) int {
	parts := 0
	for _, sub := range re.Sub {
		parts += sizeOf(sub)
	}
	switch re.Op {
	case syntax.OpLiteral:
		return len(re.Rune)
	case syntax.OpConcat:
		return parts
	case syntax.OpAlternate:
		return parts + len(re.Sub) - 1
	case syntax.OpCapture, syntax.OpStar:
		return parts + 2
	case syntax.OpRepeat:
		copies := max(re.Min, re.Max, 1)
		return copies*parts + max(copies-re.Min, 1)
	default:
		return parts + 1
	}
}

var (
	ignoresCase = regexp.MustCompile(`\(\?[msU]*i`)
	// wideEnd is how a range goes on after its hyphen, if it can end above 511.
	wideEnd = regexp.MustCompile(`^(?:\\x\{([[:xdigit:]]+)\}|[^[:ascii:]])`)
)

// foldedRunes bounds what parsing alone costs: with (?i), the parser visits each character of a range.
func foldedRunes(expression string) (count int) {
	if !ignoresCase.MatchString(expression) {
		return 0
	}
	pieces := strings.Split(expression, "-")
	for i, after := range pieces[1:] {
		end := wideEnd.FindStringSubmatch(after)
		if end == nil {
			continue
		}
		last, _ := utf8.DecodeRuneInString(after)
		if code, err := strconv.ParseInt(end[1], 16, 32); err == nil {
			last = rune(min(code, unicode.MaxRune))
		}
		// Of an escape this takes the last character, which makes the range seem wider.
		first, _ := utf8.DecodeLastRuneInString("-" + pieces[i])
		count += int(max(last-first, 0))
	}
	return count
}
