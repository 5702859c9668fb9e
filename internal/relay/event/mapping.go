package event

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/runengine/runengine/internal/model/text"
)

const (
	// fixedPrefix begins a value that is the same for every event.
	fixedPrefix = "text:"
	// maxParameters is what a request can hold.
	maxParameters = 32
)

var parameterName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,62}$`)

// A Mapping says, by parameter, which field of an event has the value.
type Mapping map[string]string

// ParseMapping reads a URL's query. Its errors quote no value, since a sender may have put a secret there.
func (f Format) ParseMapping(query string) (Mapping, error) {
	given, err := url.ParseQuery(query)
	if err != nil {
		return nil, errors.New("the query is not valid: join its parts with &, and percent-encode any ; or % in them")
	}
	if len(given) > maxParameters {
		return nil, fmt.Errorf("the query has %d parameters, and the limit is %d", len(given), maxParameters)
	}
	mapping := Mapping{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch fields := given[name]; {
		case !parameterName.MatchString(name):
			return nil, fmt.Errorf("a part of the query does not begin with a parameter's name: write it as in TENANT=%stenant", f.fields[0])
		case len(fields) > 1:
			return nil, fmt.Errorf("the query has parameter %s more than once", name)
		case !f.has(fields[0]):
			choices := strings.ReplaceAll(strings.Join(f.fields, ", "), ".", ".NAME")
			return nil, fmt.Errorf("the query takes parameter %s from no known field: use %s or %sVALUE", name, choices, fixedPrefix)
		default:
			mapping[name] = fields[0]
		}
	}
	return mapping, nil
}

func (f Format) has(field string) bool {
	return strings.HasPrefix(field, fixedPrefix) || slices.ContainsFunc(f.fields, func(known string) bool {
		if strings.HasSuffix(known, ".") {
			return strings.HasPrefix(field, known) && field != known
		}
		return field == known
	})
}

// values refuses a missing field even if the parameter has a default, which may mean "all tenants".
func (m Mapping) values(lookUp func(field string) (value string, found bool)) (map[string]string, error) {
	values := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(m)) {
		value, found := strings.CutPrefix(m[name], fixedPrefix)
		if !found {
			value, found = lookUp(m[name])
		}
		switch {
		case !found:
			return nil, fmt.Errorf("it has no %s, which parameter %s is taken from", text.Line(m[name], maxQuoted), name)
		case !utf8.ValidString(value):
			return nil, fmt.Errorf("its value for parameter %s is not UTF-8", name)
		}
		values[name] = value
	}
	return values, nil
}
