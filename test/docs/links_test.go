package docs

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/test/internal/pages"
)

var (
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	codeSpan    = regexp.MustCompile("`[^`]*`")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	pagePath    = regexp.MustCompile(`\bdocs/[\w/-]+\.md\b`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors names a page's headings as GitHub does.
func anchors(prose string) []string {
	var all []string
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(prose, -1) {
		title := punctuation.ReplaceAllString(link.ReplaceAllString(match[1], ""), "")
		anchor := strings.ReplaceAll(strings.ToLower(title), " ", "-")
		seen[anchor]++
		if seen[anchor] > 1 {
			anchor = fmt.Sprintf("%s-%d", anchor, seen[anchor]-1)
		}
		all = append(all, anchor)
	}
	return all
}

// linksOf returns the relative links of a page, each as a file from the repository's root and an anchor.
func linksOf(page pages.Page) (all []target) {
	for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(page.Prose, ""), -1) {
		if strings.Contains(match[1], ":") {
			continue
		}
		file, anchor, _ := strings.Cut(match[1], "#")
		all = append(all, target{path.Join(path.Dir(page.Path), cmp.Or(file, path.Base(page.Path))), anchor})
	}
	return all
}

type target struct{ file, anchor string }

func TestEveryRelativeLinkResolves(t *testing.T) {
	all := append(readPages(t), pages.Page{Path: "CHANGELOG.md", Prose: readFile(t, "CHANGELOG.md")})
	known := map[string][]string{}
	for _, page := range all {
		known[page.Path] = anchors(page.Prose)
	}
	for _, page := range all {
		for _, to := range linksOf(page) {
			if _, err := fs.Stat(repository, to.file); err != nil {
				t.Errorf("%s: a link is broken: %v", page.Path, err)
			} else if to.anchor != "" && !slices.Contains(known[to.file], to.anchor) {
				t.Errorf("%s: the link to %s#%s names no heading of %v", page.Path, to.file, to.anchor, known[to.file])
			}
		}
	}
}

func TestTheIndexListsEveryPage(t *testing.T) {
	index := pages.Page{Path: "docs/README.md", Prose: readFile(t, "docs/README.md")}
	listed := linksOf(index)
	for _, page := range readPages(t) {
		if path.Base(page.Path) != "README.md" && !slices.Contains(listed, target{file: page.Path}) {
			t.Errorf("%s has no link to %s", index.Path, page.Path)
		}
	}
}

// Tests pick pages by path, so a path that is out of date could leave a page untested.
func TestEveryPageThatAFileNamesExists(t *testing.T) {
	files := filesUnder(t, "Makefile", "api", "charts", "cmd", "config", "docs", "hack", "internal", "pkg", "test")
	for _, name := range pagePath.FindAllString(strings.Join(files, ""), -1) {
		if _, err := fs.Stat(repository, name); err != nil {
			t.Errorf("a file names a page that is not there; find it with git grep: %v", err)
		}
	}
}
