package compatibility

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A fact is one line of a listing, such as "stop --wait default: true".
type fact struct {
	subject, property, value string
}

func (f fact) String() string {
	return fmt.Sprintf("%s %s: %s", f.subject, f.property, f.value)
}

// isWithin reports whether the fact is about the subject, or about something below it.
func (f fact) isWithin(subject string) bool {
	rest, begins := strings.CutPrefix(f.subject, subject)
	return begins && (rest == "" || strings.ContainsAny(rest[:1], " ./["))
}

var factLine = regexp.MustCompile(`^(.+?) (\w+): (.+)$`)

// A listing holds the facts of one surface.
type listing []fact

// add states a fact for each value that is not empty.
func (l *listing) add(subject, property string, values ...string) {
	for _, value := range values {
		if value != "" {
			*l = append(*l, fact{subject, property, value})
		}
	}
}

// addIf states a quality only where it holds, so that gaining it is an addition.
func (l *listing) addIf(subject, quality string, holds bool) {
	if holds {
		l.add(subject, quality, "true")
	}
}

func (l listing) mentions(subject string) bool {
	return slices.ContainsFunc(l, func(f fact) bool { return f.subject == subject })
}

func (l listing) values(subject, property string) []string {
	var values []string
	for _, f := range l {
		if f.subject == subject && f.property == property {
			values = append(values, f.value)
		}
	}
	return values
}

// String returns the facts as sorted lines.
func (l listing) String() string {
	var lines []string
	for _, f := range l {
		lines = append(lines, f.String()+"\n")
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

func parseListing(text string) (listing, error) {
	var facts listing
	for line := range strings.Lines(text) {
		parts := factLine.FindStringSubmatch(strings.TrimSpace(line))
		if parts == nil {
			return nil, fmt.Errorf("%q is not of the form SUBJECT PROPERTY: VALUE", line)
		}
		facts.add(parts[1], parts[2], parts[3])
	}
	if len(facts) == 0 {
		return nil, errors.New("the listing is empty")
	}
	return facts, nil
}
