package adopt

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

// rewrite returns a text for the content, which has gained managedBy in these specs. That is the document's own with a line more for each,
// so that comments and order stay. Where that would mean something else, as with a spec that an alias shares, the document is written anew.
func rewrite(document part, content object, specs []path) (string, error) {
	if len(specs) == 0 {
		return document.text, nil
	}
	edited := part{text: insertLines(document.text, specs), line: document.line}
	if got, err := edited.decode(); err == nil && reflect.DeepEqual(got, content) {
		return edited.text, nil
	}
	if document.isJSON() {
		text, err := json.MarshalIndent(content, "", "    ")
		return string(text), err
	}
	text, err := yaml.Marshal(content)
	return string(text), err
}

// insertLines leaves out a spec whose place it cannot find. The specs are in the order of the text.
func insertLines(text string, specs []path) string {
	var root yamlnode.Node
	if err := yamlnode.Unmarshal([]byte(text), &root); err != nil || len(root.Content) == 0 {
		return text
	}
	lines := strings.SplitAfter(text, "\n")
	// From the end, so that the places of the others hold.
	for _, at := range slices.Backward(specs) {
		key, spec := find(root.Content[0], at)
		switch {
		case spec == nil || spec.Kind != yamlnode.MappingNode || spec.Line > len(lines):
		case spec.Style&yamlnode.FlowStyle != 0:
			insertInBraces(lines[spec.Line-1:], spec)
		default:
			lines[key.Line-1] += strings.Repeat(" ", spec.Content[0].Column-1) + managedBy + ": " + v1alpha1.JobManager + "\n"
		}
	}
	return strings.Join(lines, "")
}

// insertInBraces takes the lines from that of the opening brace on. What it writes is JSON too.
func insertInBraces(lines []string, spec *yamlnode.Node) {
	field := fmt.Sprintf("%q: %q", managedBy, v1alpha1.JobManager)
	if len(spec.Content) > 0 {
		field += ","
		if first := spec.Content[0]; first.Line > spec.Line {
			field = "\n" + strings.Repeat(" ", first.Column-1) + field
		}
	}
	characters := []rune(lines[0])
	column := min(spec.Column-1, len(characters))
	lines[0] = string(characters[:column]) + strings.Replace(string(characters[column:]), "{", "{"+field, 1)
}

// find follows no alias, and gives nil for what only an alias or a merge brings in.
func find(root *yamlnode.Node, at path) (key, value *yamlnode.Node) {
	value = root
	for _, step := range at {
		key, value = child(value, step)
		if value == nil {
			return nil, nil
		}
	}
	return key, value
}

func child(parent *yamlnode.Node, step string) (key, value *yamlnode.Node) {
	if parent.Kind == yamlnode.MappingNode {
		for pair := range slices.Chunk(parent.Content, 2) {
			if pair[0].Value == step {
				return pair[0], pair[1]
			}
		}
	} else if index, err := strconv.Atoi(step); err == nil && index < len(parent.Content) {
		return nil, parent.Content[index]
	}
	return nil, nil
}
