package diagnose

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	strictjson "sigs.k8s.io/json"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

const (
	maxFileSize  = 256 << 10
	maxFileRules = 128
)

// ReadChecks reads and validates the manager's rules. Each YAML or JSON document is
// a list of rules, by itself or under the key podChecks. The result is never nil.
func ReadChecks(file io.Reader) ([]v1alpha1.PodCheck, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("the file is larger than %d KiB", maxFileSize>>10)
	}
	items, err := listedItems(data)
	switch {
	case err != nil:
		return nil, err
	case items == nil:
		return nil, errors.New(`the file has no rules; to turn pod checks off, write "podChecks: []"`)
	case len(items) > maxFileRules:
		return nil, fmt.Errorf("the file has more than %d rules", maxFileRules)
	}
	rules := make([]v1alpha1.PodCheck, len(items))
	for i, item := range items {
		if err := decodeStrictly(item, &rules[i]); err != nil {
			return nil, ruleError(i, rules[i].Name, err)
		}
	}
	if _, err := Compile(rules); err != nil {
		return nil, err
	}
	return rules, nil
}

// listedItems is nil if no document has a list, not even an empty one.
func listedItems(data []byte) ([]json.RawMessage, error) {
	var items []json.RawMessage
	documents := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(data)))
	for {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return items, nil
		}
		if err == nil {
			document, err = yaml.YAMLToJSONStrict(document)
		}
		if err != nil {
			return nil, err
		}
		var content struct {
			PodChecks []json.RawMessage `json:"podChecks"`
		}
		if bytes.HasPrefix(document, []byte("[")) {
			err = decodeStrictly(document, &content.PodChecks)
		} else {
			err = decodeStrictly(document, &content)
		}
		if err != nil {
			return nil, fmt.Errorf("expected a list of rules under podChecks: %w", err)
		}
		if items == nil {
			items = content.PodChecks
		} else {
			items = append(items, content.PodChecks...)
		}
	}
}

func decodeStrictly[T any](data []byte, into *T) error {
	unknown, err := strictjson.UnmarshalStrict(data, into)
	return errors.Join(append(unknown, err)...)
}
