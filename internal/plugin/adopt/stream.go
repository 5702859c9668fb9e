package adopt

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"
)

// A part is a document, or the text between two. All parts together are the input.
type part struct {
	text string
	// line is where it begins in the input.
	line      int
	separates bool
}

var separator = regexp.MustCompile(`(?m)^---([ \t]*(#.*)?$\n?|[ \t]+)`)

func readParts(in io.Reader) (parts []part, _ error) {
	data, err := io.ReadAll(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	// Files that were joined each bring their own byte-order mark.
	text := strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n\ufeff", "\n")

	line, done := 1, 0
	cutAt := func(end int, separates bool) {
		parts = append(parts, part{text: text[done:end], line: line, separates: separates})
		line, done = line+strings.Count(text[done:end], "\n"), end
	}
	cutDocuments := func(end int) {
		start := done
		for _, value := range jsonValues(text[start:end]) {
			cutAt(start+value.start, true)
			cutAt(start+value.end, false)
		}
		cutAt(end, false)
	}
	for _, match := range separator.FindAllStringIndex(text, -1) {
		cutDocuments(match[0])
		cutAt(match[1], true)
	}
	cutDocuments(len(text))
	return parts, nil
}

type span struct{ start, end int }

// jsonValues finds the objects at the start of a text. In JSON they follow each other with no separator.
func jsonValues(text string) (values []span) {
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil || value[0] != '{' {
			return values
		}
		end := int(decoder.InputOffset())
		values = append(values, span{end - len(value), end})
	}
}

func (p part) isJSON() bool {
	return json.Valid([]byte(p.text))
}

// decode reads the text as kubectl does. It gives nil for a part that has no content.
func (p part) decode() (content object, err error) {
	if p.separates || strings.TrimSpace(p.text) == "" {
		return nil, nil
	}
	data := []byte(p.text)
	if !p.isJSON() {
		data, err = yaml.YAMLToJSON(data)
	}
	if err != nil {
		// With the lines before it, the parser's line numbers are those of the input.
		_, inInput := yaml.YAMLToJSON([]byte(strings.Repeat("\n", p.line-1) + p.text))
		return nil, fmt.Errorf("the document at line %d is neither YAML nor JSON: %w", p.line, cmp.Or(inInput, err))
	}
	data = bytes.TrimSpace(data)
	if data[0] != '{' && string(data) != "null" {
		return nil, fmt.Errorf("the document at line %d is not a Kubernetes object: it needs apiVersion and kind", p.line)
	}
	if err := utiljson.Unmarshal(data, &content); err != nil {
		return nil, fmt.Errorf("the document at line %d: %w", p.line, err)
	}
	return content, nil
}
