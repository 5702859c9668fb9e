// Package sinks describes where notifications may go, and reads the manager's --sinks file.
package sinks

import (
	"bytes"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxFileSize = 1 << 20
	maxSinks    = 1000
)

// Read reads and validates a file. Each YAML or JSON document is a list of sinks, by itself or under
// the key sinks. An error names the line, and quotes no value, as a slip can put a URL anywhere.
func Read(file io.Reader) ([]Sink, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("the file is larger than %d KiB", maxFileSize>>10)
	}
	items, err := listedItems(withPlainSlashes(data))
	if err != nil {
		return nil, err
	}
	var all []Sink
	for _, item := range items {
		sink, err := readSink(item)
		switch {
		case err != nil:
			return nil, err
		case len(all) == maxSinks:
			return nil, errorAt(item, "the file has more than %d sinks", maxSinks)
		case slices.ContainsFunc(all, func(other Sink) bool { return other.Name == sink.Name }):
			return nil, errorAt(item, "an earlier sink has the same name")
		}
		all = append(all, sink)
	}
	return all, nil
}

func documentsOf(data []byte) (contents []*yaml.Node, _ error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return contents, nil
		} else if err != nil {
			return nil, err
		}
		contents = append(contents, document.Content...)
	}
}

func listedItems(data []byte) (items []*yaml.Node, _ error) {
	documents, err := documentsOf(data)
	if err != nil {
		return nil, syntaxError(data, err)
	}
	hasList := false
	for _, list := range documents {
		if list.Kind == yaml.MappingNode {
			fields, err := fieldsOf(list, "sinks")
			if err != nil {
				return nil, err
			}
			list = fields["sinks"]
		}
		switch {
		case list == nil || list.Tag == "!!null":
		case list.Kind == yaml.SequenceNode:
			items, hasList = append(items, list.Content...), true
		default:
			return nil, errorAt(list, `expected a list under "sinks:", with a "- " before each sink`)
		}
	}
	if !hasList {
		return nil, errors.New(`line 1: the file has no list of sinks; to have none, write "sinks: []"`)
	}
	return items, nil
}

var escape = regexp.MustCompile(`\\.`)

// withPlainSlashes undoes the one escape of JSON that the YAML parser does not know. Some encoders put it into every URL.
func withPlainSlashes(data []byte) []byte {
	if !json.Valid(data) {
		return data
	}
	return escape.ReplaceAllFunc(data, func(escaped []byte) []byte { return bytes.Replace(escaped, []byte(`\/`), []byte("/"), 1) })
}

var parserPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// syntaxError names the first line that it takes to get the error. The parser names the
// start of the block around it, or none.
func syntaxError(data []byte, err error) error {
	lines := slices.Collect(bytes.Lines(data))
	line := sort.Search(len(lines), func(n int) bool {
		_, again := documentsOf(slices.Concat(lines[:n]...))
		return again != nil && again.Error() == err.Error()
	})
	message := parserPrefix.ReplaceAllString(err.Error(), "")
	// The first of these would quote the value.
	if strings.HasPrefix(message, "unknown anchor") || strings.Contains(message, "expected alphabetic or numeric") {
		message = "put quotes around a value that begins with * or &"
	}
	return fmt.Errorf("line %d: %s", line, message)
}

// Sink is an address that the administrator has given a name.
type Sink struct {
	// Name is what an engine's spec.notify refers to.
	Name   string
	URL    URL
	Format Format
	// Namespaces may use the sink. In each, * stands for any text.
	Namespaces []string
	// CA replaces the public certificate authorities, unless it is nil.
	CA *x509.CertPool
	// Proxy is the way to this sink alone. HTTPS_PROXY would also take the manager's calls to the API server.
	Proxy URL
}

// Format is what a sink is sent.
type Format string

// The formats.
const (
	CloudEvents Format = "CloudEvents"
	Slack       Format = "Slack"
)

// URL is a secret, since whoever knows a webhook's can post to it. It prints and encodes as a placeholder.
type URL string

const hidden = "(hidden)"

// String is the placeholder.
func (URL) String() string { return hidden }

// GoString is the placeholder.
func (URL) GoString() string { return hidden }

// MarshalText is the placeholder.
func (URL) MarshalText() ([]byte, error) { return []byte(hidden), nil }
