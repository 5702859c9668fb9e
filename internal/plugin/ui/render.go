package ui

import (
	"embed"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/runengine/runengine/internal/model/text"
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

func serveView(w http.ResponseWriter, status int, v view) {
	html, err := render(v)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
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

// sentence gives an error the words of the plugin, with a capital and a full stop.
func sentence(err error) string {
	words := describe.Error(err)
	first, size := utf8.DecodeRuneInString(words)
	return text.Paragraph(string(unicode.ToUpper(first)) + words[size:])
}
