// Package docs checks what can be known of the docs without a cluster. The e2e suite runs their kubectl commands.
package docs

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/test/internal/expect"
	"github.com/runengine/runengine/test/internal/pages"
)

var repository = os.DirFS("../..")

func readPages(t *testing.T) []pages.Page {
	t.Helper()
	all, err := pages.Read(repository)
	expect.NoError(t, err)
	return all
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(repository, name)
	expect.NoError(t, err)
	return string(text)
}

// makeTargets returns the targets of a command, or none if it is not make.
func makeTargets(command string) []string {
	command, _, _ = strings.Cut(quoted.ReplaceAllString(command, ""), " #")
	words := slices.DeleteFunc(strings.Fields(command), func(word string) bool { return strings.Contains(word, "=") })
	if len(words) == 0 || words[0] != "make" {
		return nil
	}
	return words[1:]
}

var quoted = regexp.MustCompile(`'[^']*'|"[^"]*"`)

func TestEveryCommandIsKubectlOrAMakeTarget(t *testing.T) {
	makefile := readFile(t, "Makefile")
	for _, page := range slices.DeleteFunc(readPages(t), pages.Page.Installs) {
		for _, command := range slices.DeleteFunc(page.Commands(), pages.IsKubectl) {
			targets := makeTargets(command)
			if len(targets) == 0 {
				t.Errorf("%s: %q is neither kubectl nor a make target, so nothing tests it", page.Path, command)
			}
			for _, target := range targets {
				if !strings.Contains(makefile, "\n"+target+":") {
					t.Errorf("%s: the Makefile has no target %q", page.Path, target)
				}
			}
		}
	}
}

func TestEveryManifestIsAnExcerptOfAFile(t *testing.T) {
	var files []string
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		top, _, _ := strings.Cut(name, "/")
		shipped := top == "config" || top == "charts"
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && !shipped:
			return fs.SkipDir
		case !entry.IsDir() && shipped:
			files = append(files, "\n"+readFile(t, name))
		}
		return nil
	})
	expect.NoError(t, err)
	for _, page := range slices.DeleteFunc(readPages(t), pages.Page.Installs) {
		for _, manifest := range page.Blocks("yaml") {
			if !slices.ContainsFunc(files, func(file string) bool { return strings.Contains(file, "\n"+manifest) }) {
				t.Errorf("%s: no file under config/ or charts/ has these lines:\n%s", page.Path, manifest)
			}
		}
	}
}
