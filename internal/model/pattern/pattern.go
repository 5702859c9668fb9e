// Package pattern matches the regular expressions that users write, at a cost that is known beforehand. It is pure.
package pattern

import (
	"crypto/sha256"
	"regexp"
	"slices"

	"k8s.io/utils/lru"
)

// rememberedSteps is from where a match costs more than remembering it.
const rememberedSteps = 10_000

// Each decision asks the same questions again, for every request that waits and every pod that is pending.
var (
	// compiled has room for all patterns of one engine.
	compiled = lru.New(128)
	// answers has room for all values of a full queue.
	answers = lru.New(4096)
)

// Pattern is an expression that is small enough to match.
type Pattern struct {
	regexp *regexp.Regexp
	size   int
}

type compilation struct {
	pattern *Pattern
	err     error
}

// Compile refuses what is too complex before it does the work. The error reads as a field's, such as "is too complex".
func Compile(expression string) (*Pattern, error) {
	if known, found := compiled.Get(expression); found {
		return known.(compilation).pattern, known.(compilation).err
	}
	pattern, err := compile(expression)
	compiled.Add(expression, compilation{pattern, err})
	return pattern, err
}

func compile(expression string) (*Pattern, error) {
	size, err := measure(expression)
	if err != nil {
		return nil, err
	}
	// The empty group keeps regexp from building its one-pass matcher, which copies a class for each repeat of it.
	program, err := regexp.Compile("()" + expression)
	if err != nil {
		return nil, err
	}
	// With the longest match preferred, a whole match is found if there is one.
	program.Longest()
	return &Pattern{program, size}, nil
}

// Size is about how many instructions the pattern has.
func (p *Pattern) Size() int {
	return p.size
}

// Steps bounds the work of matching a text.
func (p *Pattern) Steps(text string) int {
	return p.size * len(text)
}

// MatchesPart reports whether the pattern is found anywhere in the text.
func (p *Pattern) MatchesPart(text string) bool {
	return p.find(text) != nil
}

// MatchesWhole reports whether the pattern matches from the text's beginning to its end.
func (p *Pattern) MatchesWhole(text string) bool {
	return slices.Equal(p.find(text), []int{0, len(text)})
}

func (p *Pattern) find(text string) []int {
	if p.Steps(text) < rememberedSteps {
		return p.regexp.FindStringIndex(text)
	}
	question := [2][sha256.Size]byte{sha256.Sum256([]byte(p.regexp.String())), sha256.Sum256([]byte(text))}
	if known, found := answers.Get(question); found {
		return known.([]int)
	}
	match := p.regexp.FindStringIndex(text)
	answers.Add(question, match)
	return match
}
