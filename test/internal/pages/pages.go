// Package pages reads README.md and the pages under docs/ for the tests that keep them true.
package pages

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// installing lists the pages whose commands and manifests set up a cluster or another tool.
var installing = []string{"docs/operations/install.md", "docs/operations/security.md", "docs/guides/gitops.md", "docs/guides/adopting.md", "docs/guides/alerts.md"}

// Page is a Markdown file.
type Page struct {
	// Path is relative to the repository's root.
	Path string
	// Prose is the text outside fenced blocks.
	Prose string

	blocks []block
}

type block struct {
	language, text string
}

// Read returns all pages of a repository.
func Read(repository fs.FS) ([]Page, error) {
	var all []Page
	for _, root := range []string{"README.md", "docs"} {
		err := fs.WalkDir(repository, root, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".md" {
				return err
			}
			text, err := fs.ReadFile(repository, name)
			if err != nil {
				return err
			}
			page, err := parse(name, string(text))
			all = append(all, page)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

func parse(name, text string) (Page, error) {
	page := Page{Path: name}
	var open *block
	var indent string
	for line := range strings.Lines(text) {
		language, fence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case fence && open == nil:
			open = &block{language: language}
			indent, _, _ = strings.Cut(line, "`")
		case fence:
			page.blocks, open = append(page.blocks, *open), nil
		case open != nil:
			open.text += strings.TrimPrefix(line, indent)
		default:
			page.Prose += line
		}
	}
	if open != nil {
		return page, fmt.Errorf("%s: a fenced block is not closed", name)
	}
	return page, nil
}

// Installs reports whether the page's blocks need more than a namespace and this repository.
func (p Page) Installs() bool {
	return slices.Contains(installing, p.Path)
}

// Blocks returns the text of the fenced blocks in a language.
func (p Page) Blocks(language string) []string {
	var texts []string
	for _, b := range p.blocks {
		if b.language == language {
			texts = append(texts, b.text)
		}
	}
	return texts
}

// Commands returns what is typed in the console blocks, and then the lines of the sh blocks,
// with continuations joined and without blank lines and comments.
func (p Page) Commands() []string {
	var commands []string
	for line := range strings.Lines(strings.Join(p.Blocks("console"), "")) {
		if command, typed := strings.CutPrefix(line, "$ "); typed {
			commands = append(commands, strings.TrimSpace(command))
		}
	}
	for line := range strings.Lines(strings.ReplaceAll(strings.Join(p.Blocks("sh"), ""), "\\\n", "")) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "#") {
			commands = append(commands, line)
		}
	}
	return commands
}

// CallsCluster reports whether the e2e suite runs a command: kubectl, or curl to the API server.
func CallsCluster(command string) bool {
	return strings.HasPrefix(command, "kubectl ") || strings.HasPrefix(command, "curl ") && strings.Contains(command, `"$SERVER/`)
}
