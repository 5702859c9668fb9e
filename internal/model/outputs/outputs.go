// Package outputs holds what steps hand on to later ones. The outputs of a step with workers have one line for each worker. It is pure.
package outputs

import (
	"maps"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
)

// ByWorker has each worker's outputs under its index.
type ByWorker map[int32]map[string]string

// A worker's own line breaks would pass for other workers' values.
var oneLine = strings.NewReplacer("\r\n", `\n`, "\n", `\n`)

// WithLines replaces the lines of those workers, of total. It leaves the others', and changes neither argument.
func WithLines(outputs map[string]string, total int32, workers ByWorker) map[string]string {
	all := map[string][]string{}
	for key, value := range outputs {
		all[key] = linesOf(value, total)
	}
	for index, own := range workers {
		for key := range own {
			if all[key] == nil {
				all[key] = make([]string, total)
			}
		}
		for key, lines := range all {
			if index < total {
				lines[index] = oneLine.Replace(own[key])
			}
		}
	}
	var joined map[string]string
	for key, lines := range all {
		if joined == nil {
			joined = map[string]string{}
		}
		joined[key] = strings.Join(lines, "\n")
	}
	return joined
}

func linesOf(value string, total int32) []string {
	lines := make([]string, total)
	copy(lines, strings.Split(value, "\n"))
	return lines
}

// Moved has the lines of the workers in from, which maps each one's new index to its old one, and leaves the rest of total empty.
func Moved(outputs map[string]string, total int32, from map[int32]int32) map[string]string {
	workers := ByWorker{}
	for key, value := range outputs {
		lines := strings.Split(value, "\n")
		for index, old := range from {
			if int(old) >= len(lines) {
				continue
			}
			if workers[index] == nil {
				workers[index] = map[string]string{}
			}
			workers[index][key] = lines[old]
		}
	}
	return WithLines(nil, total, workers)
}

// LeastSize is what that many keys take for so many workers, before any has a value.
func LeastSize(keys int, total int32) int {
	return keys * int(total) * len(`\n`)
}

// Size is that of the steps' outputs in a status.
func Size(steps []v1alpha1.StepStatus) (size int) {
	for _, step := range steps {
		for key, value := range step.Outputs {
			size += text.Size(key) + text.Size(value) + len(`"":"",`)
		}
	}
	return size
}

// Of has the outputs of all the steps. Of two that give one variable, the later step's counts.
func Of(steps []v1alpha1.StepStatus) map[string]string {
	all := map[string]string{}
	for _, step := range steps {
		later := Variables(step.Outputs)
		maps.DeleteFunc(all, func(key, _ string) bool {
			_, replaced := later[variableOf(key)]
			return replaced
		})
		maps.Copy(all, step.Outputs)
	}
	return all
}

// OfFirstWorker is what status.outputs shows of the step.
func OfFirstWorker(step v1alpha1.StepStatus) map[string]string {
	first := maps.Clone(step.Outputs)
	for key, value := range first {
		if step.Workers > 0 {
			first[key], _, _ = strings.Cut(strings.TrimLeft(value, "\n"), "\n")
		}
	}
	return first
}

// Variables gives the outputs under the names that a pod has them by. Of two keys that give one name, the first in the alphabet has it.
func Variables(outputs map[string]string) map[string]string {
	variables := map[string]string{}
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(outputs))) {
		// No process can be started with a NUL in its environment.
		variables[variableOf(key)] = strings.ReplaceAll(outputs[key], "\x00", "\ufffd")
	}
	return variables
}

func variableOf(key string) string {
	return v1alpha1.EnvOutputPrefix + strings.Map(inName, key)
}

func inName(r rune) rune {
	switch {
	case 'a' <= r && r <= 'z':
		return r - 'a' + 'A'
	case 'A' <= r && r <= 'Z', '0' <= r && r <= '9':
		return r
	}
	return '_'
}
