package fromjob

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// No schema has seen an annotation, so what the manager decodes of it is bounded here.

// maxExpandedBytes is twice what all of an object's annotations may hold.
const maxExpandedBytes = 512 << 10

// checkAliases refuses a text that its aliases would make huge.
func checkAliases(text string) error {
	if !strings.Contains(text, "*") {
		return nil
	}
	decoder, room := yaml.NewDecoder(strings.NewReader(text)), maxExpandedBytes
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		room = roomAfter(&document, room)
		if room < 0 {
			return fmt.Errorf("its aliases make it longer than %d KiB", maxExpandedBytes>>10)
		}
	}
}

// roomAfter stops once there is none, which also ends an alias that holds itself.
func roomAfter(node *yaml.Node, room int) int {
	room -= 1 + len(node.Value)
	if node.Alias != nil && room >= 0 {
		return roomAfter(node.Alias, room)
	}
	for _, child := range node.Content {
		if room < 0 {
			break
		}
		room = roomAfter(child, room)
	}
	return room
}

// slowQuantity finds the quantities that the listed fields hold, in compact JSON: a divisor, and a step's resources.
// The decoder's work grows with the square of its digits, and with ten to the power of its exponent.
var slowQuantity = regexp.MustCompile(`(?:"divisor"|"(?:limits|requests)":\{(?:"(?:[^"\\]|\\.)*"|[^"}])*?"(?:[^"\\]|\\.)*"):"(?:[^"]{65}|[^"]*[eE][+-]?[0-9]{3})`)

func checkQuantities(data []byte) error {
	if slowQuantity.Match(data) {
		return errors.New("a quantity has over 64 characters, or an exponent of three digits")
	}
	return nil
}
