package delivery

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	// maxSlackValue is in characters, with all escapes.
	maxSlackValue = 300
	// valuesPerSection fit maxSlackText with the longest names and remarks.
	valuesPerSection = 6
)

// proposalBlocks has none for nil.
func proposalBlocks(proposal *notification.Proposal) (blocks []slackBlock) {
	if proposal == nil {
		return nil
	}
	if proposal.Continues {
		blocks = append(blocks, section(plainText("It continues the last run, and skips what has succeeded in that.")))
	}
	anyCut := false
	for values := range slices.Chunk(proposal.Values, valuesPerSection) {
		var rows []string
		for _, value := range values {
			shown := beginningOf(value.Text)
			row := value.Name + "=" + strconv.Quote(shown)
			if shown != value.Text {
				row, anyCut = row+fmt.Sprintf("… (cut after %d of %d characters)", utf8.RuneCountInString(shown), utf8.RuneCountInString(value.Text)), true
			}
			rows = append(rows, row+text.OnlyIf(value.IsDefault, " (default)"))
		}
		// plainText would join the rows, and the spaces within a value. The quotes keep a value from passing for a further row.
		blocks = append(blocks, section(slackText{Type: "plain_text", Text: slackEscapes.Replace(strings.Join(rows, "\n"))}))
	}
	if anyCut {
		blocks = append(blocks, section(plainText("The command below shows every value whole before it asks you.")))
	}
	return blocks
}

// beginningOf is as much of a value as fits maxSlackValue once it is quoted and escaped.
func beginningOf(value string) string {
	room := maxSlackValue
	for i, r := range value {
		room -= utf8.RuneCountInString(slackEscapes.Replace(strconv.Quote(string(r)))) - len(`""`)
		if room < 0 {
			return value[:i]
		}
	}
	return value
}
