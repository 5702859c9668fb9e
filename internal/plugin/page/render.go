package page

import (
	"cmp"
	"embed"
	"errors"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/cluster"
	"github.com/runengine/runengine/internal/plugin/describe"
)

//go:embed templates static
var assets embed.FS

// templates are parsed on first use, so that the other verbs do not pay for them.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(assets, "templates/*.html"))
})

// view is the data of one template.
type view interface{ templateName() string }

// render also replaces the characters that would hide or reorder text, which HTML's escaping leaves.
func render(v view) (string, error) {
	var html strings.Builder
	err := templates().ExecuteTemplate(&html, v.templateName(), v)
	return text.Printable(html.String()), err
}

func serveView(w http.ResponseWriter, v view) {
	html, err := render(v)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = w.Write([]byte(html)) // A browser that has left needs no answer.
}

// staticTypes does not rest on the machine's own table, which on Windows can call a script plain text.
var staticTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}

func serveStatic(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	content, err := fs.ReadFile(assets, "static/"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", staticTypes[path.Ext(name)])
	_, _ = w.Write(content) // A browser that has left needs no answer.
}

// tone is a class of the style sheet. A word always goes with it.
type tone string

const (
	good    tone = "good"
	bad     tone = "bad"
	warning tone = "warning"
	busy    tone = "busy"
	quiet   tone = "quiet"
)

// badge is a state in one word.
type badge struct {
	Word string
	Tone tone
}

var phaseTones = map[v1alpha1.Phase]tone{v1alpha1.PhaseCompleted: good, v1alpha1.PhaseFailed: bad, v1alpha1.PhaseStopped: warning, v1alpha1.PhaseIdle: quiet}

func phaseBadge(phase v1alpha1.Phase) badge {
	return badge{string(phase), cmp.Or(phaseTones[phase], busy)}
}

// placeholder stands where there is nothing to show, and says why.
type placeholder struct {
	Title, Text, Command string
	Loading              bool
}

// placeholderFor is nil without an error.
func placeholderFor(err error, what string) *placeholder {
	title := "Cannot show " + what
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errPending):
		return &placeholder{Title: "Reading " + what, Loading: true}
	case apierrors.IsForbidden(err):
		title = "You may not see " + what
	case errors.Is(err, cluster.ErrNoEngine):
		title = "There is no such engine"
	case describe.UnknownResource(err):
		title = "RunEngine is not installed"
	}
	return &placeholder{Title: title, Text: describe.Sentence(err)}
}

// table is rows of text under headings.
type table struct {
	Headings []string
	Rows     [][]string
}

// tableOf takes the headings as the first row, and leaves out the empty columns. It is nil without other rows.
func tableOf(rows [][]string) *table {
	rows = describe.FilledColumns(rows)
	if len(rows) < 2 {
		return nil
	}
	return &table{rows[0], rows[1:]}
}

// shortList is the first rows of a mirror's objects.
type shortList[Row lockRow | requestRow] struct {
	Rows    []Row
	More    int
	Loading bool
	// Scope is the only namespace that is read, or empty for all.
	Scope string
	// Problem says why the objects cannot be listed. If the caller may not, the list is Hidden instead.
	Problem string
	Hidden  bool
}
