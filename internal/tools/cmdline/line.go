// Package cmdline reads a tool's words: its flags, its operand, and the variables in their values.
package cmdline

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// ErrHelp means that the words ask for help.
var ErrHelp = pflag.ErrHelp

// Line is a tool's command line. Its methods name a flag without dashes, and the operand as it was declared.
type Line struct {
	*pflag.FlagSet

	operand *pflag.Flag
	// used has the variables that each value mentions.
	used    map[string][]string
	pending []string
}

// New returns a line with no flags, which takes no operand.
func New() *Line {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	return &Line{FlagSet: flags, used: map[string][]string{}}
}

// Operand lets the line have one word that is no flag.
func (l *Line) Operand(value pflag.Value, name string) {
	l.operand = &pflag.Flag{Name: name, Value: value}
}

// Read sets the flags and the operand. Variables are replaced only after the words are
// told apart, so that no value can become a flag or a second word.
func (l *Line) Read(words []string, variables Variables) error {
	set := func(flag *pflag.Flag, word string) error { return l.set(flag, word, variables) }
	if err := l.ParseAll(words, set); err != nil {
		return err
	}
	for i, word := range l.Args() {
		if i > 0 || l.operand == nil {
			return fmt.Errorf("unexpected argument %q", word)
		}
		if err := set(l.operand, word); err != nil {
			return err
		}
	}
	return nil
}

func (l *Line) set(flag *pflag.Flag, word string, variables Variables) error {
	// Were the last to win, a second selector would widen what the first has narrowed.
	if flag.Changed && flag.Value.Type() != listType {
		return fmt.Errorf("%s is given twice", l.spell(flag.Name))
	}
	flag.Changed = true

	expanded := variables.expand(word)
	l.used[flag.Name] = append(l.used[flag.Name], expanded.used...)
	if len(expanded.pending) > 0 {
		l.pending = append(l.pending, expanded.pending...)
		if value, ok := flag.Value.(interface{ dropDefault() }); ok {
			value.dropDefault()
		}
		return nil
	}
	// The error quotes the word as it was written, since a variable may hold a secret.
	switch err := flag.Value.Set(expanded.text); {
	case err == nil:
		return nil
	case len(expanded.unset) > 0:
		return fmt.Errorf("%s %q: the variable %s is not set", l.spell(flag.Name), word, expanded.unset[0])
	default:
		return fmt.Errorf("%s %q: %w", l.spell(flag.Name), word, err)
	}
}

// Pending returns the variables whose values are still to come. A flag or an operand that
// mentions one counts as given, and has its zero value.
func (l *Line) Pending() []string {
	return l.pending
}

// Used returns the variables that a flag's value or the operand mentions.
func (l *Line) Used(name string) []string {
	return l.used[name]
}

// Given reports whether the words have that flag or operand.
func (l *Line) Given(name string) bool {
	if l.isOperand(name) {
		return l.operand.Changed
	}
	return l.Changed(name)
}

// Require fails unless at least one of these is given.
func (l *Line) Require(names ...string) error {
	if slices.ContainsFunc(names, l.Given) {
		return nil
	}
	var spelled []string
	for _, name := range names {
		spelled = append(spelled, l.spell(name))
	}
	return errors.New(strings.Join(spelled, " or ") + " is required")
}

// Exclusive fails if both are given.
func (l *Line) Exclusive(one, other string) error {
	if l.Given(one) && l.Given(other) {
		return fmt.Errorf("give %s or %s, not both", l.spell(one), l.spell(other))
	}
	return nil
}

// Needs fails if the one is given without the other.
func (l *Line) Needs(one, other string) error {
	if l.Given(one) && !l.Given(other) {
		return fmt.Errorf("%s needs %s", l.spell(one), l.spell(other))
	}
	return nil
}

func (l *Line) isOperand(name string) bool {
	return l.operand != nil && l.operand.Name == name
}

func (l *Line) spell(name string) string {
	if l.isOperand(name) {
		return name
	}
	return "--" + name
}
