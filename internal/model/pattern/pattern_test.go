package pattern

import (
	"errors"
	"regexp/syntax"
	"runtime"
	"strings"
	"testing"
)

func mustCompile(t *testing.T, expression string) *Pattern {
	t.Helper()
	pattern, err := Compile(expression)
	if err != nil {
		t.Fatalf("%s %v", expression, err)
	}
	return pattern
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAPatternThatIsTooComplexIsRefusedBeforeItIsCompiled(t *testing.T) {
	for expression, want := range map[string]error{
		strings.Repeat("(a?){1000}", 25):                   errTooComplex,
		"(" + strings.Repeat("a", 240) + "){1000}":         errTooComplex,
		"((a{10}b{10}c{10}){10}){10}":                      errTooComplex,
		strings.Repeat(`\pL`, 14):                          errTooComplex,
		"(?i)[" + strings.Repeat("B-\U0001E942", 80) + "]": errWideFold,
		`(?i)[x\-é-\x{1E942}]`:                             errWideFold,
		`(?si:[B-\x{0001E942}])`:                           errWideFold,
	} {
		var err error
		if allocated := allocatedBy(func() { _, err = compile(expression) }); !errors.Is(err, want) || allocated > 1<<20 {
			t.Errorf("%s: got %v after allocating %d KiB", expression, err, allocated>>10)
		}
	}
}

func TestTheSizeIsNeverFarBelowThatOfTheProgram(t *testing.T) {
	for _, expression := range []string{
		"", "a|bc|d*", `[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?`, ".{1,1000}", "(a?){400}", "(a*){5,}", "(a{0}){9}", "((a|b+){3,7}c){2,}", `(?i)[а-я一-龥]+\pL{1,63}`,
	} {
		parsed, err := syntax.Parse(expression, syntax.Perl)
		if err != nil {
			t.Fatal(err)
		}
		program, err := syntax.Compile(parsed.Simplify())
		if size := mustCompile(t, expression).Size(); err != nil || size < len(program.Inst)-3 {
			t.Errorf("%s is taken for %d instructions, and has %d: %v", expression, size, len(program.Inst), err)
		}
	}
}

func TestARepeatedClassIsNotCopied(t *testing.T) {
	if allocated := allocatedBy(func() { _, _ = compile(`^\pL{900}$`) }); allocated > 1<<20 {
		t.Errorf("allocated %d KiB", allocated>>10)
	}
}

func TestWholeAndPart(t *testing.T) {
	for _, tc := range []struct {
		expression, text string
		whole, part      bool
	}{
		{"a|ab", "ab", true, true},
		{"a|b", "ab", false, true},
		{"^b", "ab", false, false},
		{`\Qa)`, "a)", true, true},
		{"(?i)a+?", "aA", true, true},
		{"", "a", false, true},
		{"(a?){100}b", strings.Repeat("a", 100) + "b", true, true},
		{"(a?){100}b", strings.Repeat("a", 100) + "c", false, false},
	} {
		if pattern := mustCompile(t, tc.expression); pattern.MatchesWhole(tc.text) != tc.whole || pattern.MatchesPart(tc.text) != tc.part {
			t.Errorf("wrong answer for %+v", tc)
		}
	}
}

func TestNoCostlyWorkIsDoneTwice(t *testing.T) {
	const expression = "(b?){400}"
	text := strings.Repeat("b", 300)
	first, again := mustCompile(t, expression), mustCompile(t, expression)
	if first != again {
		t.Error("it was compiled twice")
	}
	if match, matchAgain := first.find(text), again.find(text); &match[0] != &matchAgain[0] {
		t.Error("it was matched twice")
	}
}
