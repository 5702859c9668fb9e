// Package files carries a runner's files through a container's log, and unpacks them.
//
// The log has a first line, a .tar.gz in pieces, and a last line with a Summary. Each piece, and the
// Summary, is sealed with AES-GCM and written in base64. Files are in order of size, smallest first.
package files

import (
	"fmt"
	"io/fs"
	"strings"
	"unicode"

	"github.com/runengine/runengine/internal/model/text"
)

const (
	// MaxBytes bounds the sum of the files' sizes. In base64 that stays below the 10 MiB at
	// which a kubelet rotates a log.
	MaxBytes = 5 << 20
	// MaxFiles bounds their number.
	MaxFiles = 1000
	// MaxArchiveBytes is a limit at which FromLog leaves nothing out.
	MaxArchiveBytes = MaxBytes + 1<<20

	maxNameBytes    = 512
	maxQuotedBytes  = 40
	maxProblemBytes = 512

	firstLine      = "runengine-files/2 begin"
	lastLinePrefix = "runengine-files/2 end "
)

// Summary says what an archive holds, and what of the folder it lacks.
type Summary struct {
	Files int   `json:"files"`
	Bytes int64 `json:"bytes"`

	// Missing means that there is no such folder.
	Missing bool `json:"missing,omitempty"`
	// Denied means that the folder itself cannot be read.
	Denied bool `json:"denied,omitempty"`
	// Unlisted means that the folder has too many entries to look at them all.
	Unlisted bool `json:"unlisted,omitempty"`
	// Unwritten means that the log refused the archive.
	Unwritten bool `json:"unwritten,omitempty"`

	TooLarge   Omitted `json:"tooLarge,omitzero"`
	Unreadable Omitted `json:"unreadable,omitzero"`
	Links      Omitted `json:"links,omitzero"`
	BadNames   Omitted `json:"badNames,omitzero"`
}

// Omitted counts the files that were left out for one cause, and names one.
type Omitted struct {
	Count   int    `json:"count"`
	Example string `json:"example"`
}

func (o *Omitted) add(name string) {
	o.Count++
	name = text.Line(name, maxQuotedBytes)
	if o.Count == 1 || name < o.Example {
		o.Example = name
	}
}

func (o Omitted) String() string {
	name := `"` + text.Line(o.Example, maxQuotedBytes) + `"`
	if o.Count == 1 {
		return name
	}
	return fmt.Sprintf("%s and %d more", name, o.Count-1)
}

const emptyFolder = "No files were kept: the folder is empty."

// OfStep is the problem as it counts for a step's pod, if the step is not empty. Most steps leave no files, so for them that is none.
func OfStep(step, problem string) string {
	return text.OnlyIf(step == "" || problem != emptyFolder, problem)
}

// Problem is one sentence on what was left out and why, or empty if all is there.
func (s Summary) Problem() string {
	return s.problemWith(Omitted{}, 0)
}

// problemWith also names the files that had no room in an archive of limit bytes.
func (s Summary) problemWith(noRoom Omitted, limit int) string {
	switch {
	case s.Unwritten:
		return "No files were kept: they could not be written to the log."
	case s.Missing:
		return "No files were kept: the folder is missing."
	case s.Denied:
		return "No files were kept: the folder is unreadable."
	case s == Summary{}:
		return emptyFolder
	}
	var causes []string
	for _, each := range []struct {
		omitted Omitted
		cause   string
	}{
		{s.TooLarge, fmt.Sprintf("the folder is too large for %d MiB or %d files", MaxBytes>>20, MaxFiles)},
		{noRoom, fmt.Sprintf("no room in %d KiB", limit>>10)},
		{s.Unreadable, "unreadable"},
		{s.Links, "links and special files are not kept"},
		{s.BadNames, "the name is too long or not text"},
	} {
		if each.omitted.Count > 0 {
			causes = append(causes, fmt.Sprintf("%s (%s)", each.omitted, each.cause))
		}
	}
	if s.Unlisted {
		causes = append(causes, "the rest (too many to list)")
	}
	if len(causes) == 0 {
		return ""
	}
	ending := "."
	if s.TooLarge.Count > 0 || noRoom.Count > 0 || s.Unlisted {
		ending = "; more belongs on a volume."
	}
	return text.Line("Files left out: "+strings.Join(causes, ", "), maxProblemBytes-len(ending)) + ending
}

// isPlainName is true of a relative path without . and .. that is safe to print.
func isPlainName(name string) bool {
	return len(name) <= maxNameBytes && name != "." && fs.ValidPath(name) &&
		!strings.ContainsFunc(name, func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) })
}
