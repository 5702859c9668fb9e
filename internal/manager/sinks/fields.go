package sinks

import (
	"crypto/x509"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation"
)

func readSink(item *yaml.Node) (sink Sink, _ error) {
	item = resolved(item)
	if item.Kind != yaml.MappingNode {
		return sink, errorAt(item, "expected a sink, with name, url, format and namespaces")
	}
	fields, err := fieldsOf(item, "name", "url", "format", "namespaces", "ca", "proxy")
	if err != nil {
		return sink, err
	}
	for _, required := range []string{"name", "url", "format", "namespaces"} {
		if field := fields[required]; field == nil || field.Tag == "!!null" {
			return sink, errorAt(item, "the sink has no %s", required)
		}
	}
	// A block scalar, as templates write, ends in a line break.
	sink = Sink{Name: fields["name"].Value, URL: URL(strings.TrimSpace(fields["url"].Value)), Format: Format(fields["format"].Value)}
	switch {
	case len(validation.IsDNS1123Label(sink.Name)) > 0:
		return Sink{}, errorAt(fields["name"], "a name has up to 63 lower-case letters, digits and inner dashes")
	case !usable(sink.URL):
		return Sink{}, errorAt(fields["url"], "a url begins with https:// or http:// and a host, and has no spaces")
	case sink.Format != CloudEvents && sink.Format != Slack:
		return Sink{}, errorAt(fields["format"], "the format is %s or %s", CloudEvents, Slack)
	}
	if ca := fields["ca"]; ca != nil {
		sink.CA = x509.NewCertPool()
		if !sink.CA.AppendCertsFromPEM([]byte(ca.Value)) {
			return Sink{}, errorAt(ca, "ca has no certificate in PEM form")
		}
	}
	if proxy := fields["proxy"]; proxy != nil {
		sink.Proxy = URL(strings.TrimSpace(proxy.Value))
		if !usable(sink.Proxy) {
			return Sink{}, errorAt(proxy, "a proxy begins with http:// or https:// and a host, and has no spaces")
		}
	}
	sink.Namespaces, err = readNamespaces(fields["namespaces"])
	return sink, err
}

func usable(address URL) bool {
	parsed, err := url.Parse(string(address))
	return err == nil && (parsed.Scheme == "https" || parsed.Scheme == "http") && parsed.Hostname() != "" && !strings.ContainsFunc(string(address), unicode.IsSpace)
}

func readNamespaces(list *yaml.Node) (patterns []string, _ error) {
	if list.Kind != yaml.SequenceNode || len(list.Content) == 0 {
		return nil, errorAt(list, `namespaces is a list of at least one, such as [shop], or ["*"] for all`)
	}
	for _, item := range list.Content {
		pattern := resolved(item).Value
		if len(validation.IsDNS1123Label(strings.ReplaceAll(pattern, "*", "x"))) > 0 {
			return nil, errorAt(item, "expected a namespace's name, in which * may stand for any text")
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

// wordLike is what a misspelled field can be, and a URL cannot.
var wordLike = regexp.MustCompile(`^[A-Za-z]{1,12}$`)

// fieldsOf takes a mapping, and refuses the fields that are not known or come twice.
func fieldsOf(mapping *yaml.Node, known ...string) (map[string]*yaml.Node, error) {
	fields := map[string]*yaml.Node{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		switch key := pair[0]; {
		case fields[key.Value] != nil:
			return nil, errorAt(key, "%s is given twice", key.Value)
		case slices.Contains(known, key.Value):
			fields[key.Value] = resolved(pair[1])
		case wordLike.MatchString(key.Value):
			return nil, errorAt(key, "unknown field %q; expected %s", key.Value, strings.Join(known, ", "))
		default:
			return nil, errorAt(key, "unknown field; expected %s", strings.Join(known, ", "))
		}
	}
	return fields, nil
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func errorAt(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", node.Line, fmt.Sprintf(format, args...))
}
