package cmdline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/runengine/runengine/internal/testing/expect"
)

var variables = Variables{
	Lookup: func(name string) (string, bool) {
		value, set := map[string]string{
			"A": "a", "FLAG": "--on", "TWO": "x --name y", "NESTED": "$(A)", "ODD": "\"q\"\n'r' $$", "SECRET": "hunter2",
		}[name]
		return value, set
	},
	Pending: func(name string) bool { return name == "LATER" },
}

type values struct {
	Operand, Name string
	Count         int
	On            bool
	Tags, Pending []string
}

func read(words ...string) (values, error) {
	got, line := values{Count: 7}, New()
	line.Operand(Value(&got.Operand, Text), "THING")
	line.VarP(Value(&got.Name, Text), "name", "n", "")
	line.Var(Value(&got.Count, AtLeast(1)), "count", "")
	line.Var(List(&got.Tags, Text), "tag", "")
	line.BoolVar(&got.On, "on", false, "")
	err := line.Read(words, variables)
	got.Pending = line.Pending()
	return got, err
}

func TestVariablesStayWithinTheirWord(t *testing.T) {
	for name, c := range map[string]struct {
		words []string
		want  values
	}{
		"in each spelling of a flag": {[]string{"--tag", "$(A)", "--tag=1$(A)$(A)", "-n$(A)"}, values{Name: "a", Tags: []string{"a", "1aa"}, Count: 7}},
		"a value is no flag":         {[]string{"$(FLAG)", "--name", "$(FLAG)"}, values{Operand: "--on", Name: "--on", Count: 7}},
		"a value is one word":        {[]string{"$(TWO)"}, values{Operand: "x --name y", Count: 7}},
		"a value is not expanded":    {[]string{"$(NESTED)"}, values{Operand: "$(A)", Count: 7}},
		"quotes and lines are text":  {[]string{"$(ODD)"}, values{Operand: "\"q\"\n'r' $$", Count: 7}},
		"escaped":                    {[]string{"$$(A) $$(LATER) $$ $A"}, values{Operand: "$(A) $(LATER) $$ $A", Count: 7}},
		"not set":                    {[]string{"$(NONE) $(A"}, values{Operand: "$(NONE) $(A", Count: 7}},
		"pending has no default":     {[]string{"--count", "$(LATER)", "--on"}, values{On: true, Pending: []string{"LATER"}}},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := read(c.words...)
			expect.NoError(t, err)
			expect.Equal(t, "values", got, c.want, cmpopts.EquateEmpty())
		})
	}
}

func TestBadWordsAreNamedAsWritten(t *testing.T) {
	for words, want := range map[string]string{
		"--nick x":                  "unknown flag: --nick",
		"--$(A) x":                  "unknown flag: --$(A)",
		"--name":                    "flag needs an argument: --name",
		"-n a --name b":             "--name is given twice",
		"a b":                       `unexpected argument "b"`,
		"--count $(SECRET)":         `--count "$(SECRET)": want a whole number of at least 1`,
		"--count 2147483648":        `--count "2147483648": want a whole number of at least 1`,
		"--count $(NONE)":           `--count "$(NONE)": the variable NONE is not set`,
		"--name $(LATER) --count 0": `--count "0": want a whole number of at least 1`,
	} {
		_, err := read(strings.Fields(words)...)
		expect.Equal(t, words, fmt.Sprint(err), want)
	}
}
