package printer

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"golang.org/x/term"
	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
)

const (
	// MaxRows keeps a section short enough for the whole to fit a screen.
	MaxRows    = 8
	labelWidth = 12
	// minWidth is the least room in which wrapping still helps.
	minWidth = 30
)

// colour is a parameter of the terminal's SGR sequence.
type colour string

const (
	bold   colour = "1"
	faint  colour = "2"
	red    colour = "31"
	green  colour = "32"
	yellow colour = "33"
	cyan   colour = "36"
)

// palette is true for a stream that shows colours.
type palette bool

func (p palette) paint(c colour, s string) string {
	if !p {
		return s
	}
	return "\x1b[" + string(c) + "m" + s + "\x1b[0m"
}

var phaseColours = map[v1alpha1.Phase]colour{v1alpha1.PhaseCompleted: green, v1alpha1.PhaseFailed: red, v1alpha1.PhaseStopped: yellow}

func colourOf(phase v1alpha1.Phase) colour {
	return cmp.Or(phaseColours[phase], cyan)
}

// screen is labelled sections. Text passes through section, which disarms it.
type screen struct {
	strings.Builder
	palette palette
	// width is the room beside the labels, or 0 if there is no limit.
	width int
}

func screenFor(w io.Writer) *screen {
	s := &screen{palette: palette(printers.AllowsColorOutput(w))}
	if file, ok := w.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > labelWidth+minWidth {
			s.width = columns - labelWidth - 1
		}
	}
	return s
}

// section makes its lines fit with cut, wrap or whole.
func (s *screen) section(label string, fit func(line string, width int) []string, lines ...string) {
	if extra := len(lines) - MaxRows; extra > 1 {
		lines = append(lines[:MaxRows:MaxRows], fmt.Sprintf("and %d more; -o yaml shows all", extra))
	}
	for _, line := range lines {
		for _, safe := range describe.SafeLines(line) {
			for _, piece := range fit(safe, s.width) {
				s.row(label, piece)
				label = ""
			}
		}
	}
}

func (s *screen) row(label, safe string) {
	fmt.Fprintln(s, s.palette.paint(bold, fmt.Sprintf("%-*s", labelWidth, label)), safe)
}

// rows takes text that is safe already, and leaves none of it out.
func (s *screen) rows(label string, safe []string) {
	for _, line := range safe {
		s.row(label, line)
		label = ""
	}
}

// whole is for commands, so that they can be copied.
func whole(line string, _ int) []string { return []string{line} }

func cut(line string, width int) []string {
	if runes := []rune(line); width > 0 && len(runes) > width {
		line = string(runes[:width-1]) + "…"
	}
	return []string{line}
}

func wrap(line string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(line) {
		if last := len(lines) - 1; last >= 0 && (width == 0 || utf8.RuneCountInString(lines[last]+word) < width) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// table aligns rows under the first, which has the headings. It leaves out the columns
// that are empty, and returns nothing if there are only headings.
func table(rows [][]string) []string {
	if len(rows) < 2 {
		return nil
	}
	var aligned strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 3, ' ', 0)
	for _, row := range describe.FilledColumns(rows) {
		for i, cell := range row {
			row[i] = cmp.Or(describe.OneLine(cell), "-")
		}
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	w.Flush()
	return strings.Split(strings.TrimSuffix(aligned.String(), "\n"), "\n")
}
