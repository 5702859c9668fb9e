// Package docs checks what can be known of the docs without a cluster. The e2e suite runs their kubectl commands.
package docs

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/runengine/runengine/internal/testing/expect"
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

func TestEveryCommandCallsClusterOrAMakeTarget(t *testing.T) {
	makefile := readFile(t, "Makefile")
	for _, page := range slices.DeleteFunc(readPages(t), pages.Page.Installs) {
		for _, command := range slices.DeleteFunc(page.Commands(), pages.CallsCluster) {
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

// On a busy node, kubectl's own 30 seconds are too few for a pod or two.
func TestEveryWaitHasATimeout(t *testing.T) {
	for _, page := range readPages(t) {
		for _, command := range page.Commands() {
			if strings.HasPrefix(command, "kubectl wait ") && !strings.Contains(command, "--timeout") {
				t.Errorf("%s: %q has no --timeout", page.Path, command)
			}
		}
	}
}

// filesUnder returns the text of every file in those folders, after a newline.
func filesUnder(t *testing.T, folders ...string) (files []string) {
	t.Helper()
	for _, folder := range folders {
		expect.NoError(t, fs.WalkDir(repository, folder, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files = append(files, "\n"+readFile(t, name))
			}
			return err
		}))
	}
	return files
}

func TestEveryBlockIsAnExcerptOfAFile(t *testing.T) {
	for language, folders := range map[string][]string{"yaml": {"config", "charts"}, "go": {"pkg"}} {
		files := filesUnder(t, folders...)
		for _, page := range slices.DeleteFunc(readPages(t), pages.Page.Installs) {
			for _, block := range page.Blocks(language) {
				if !slices.ContainsFunc(files, func(file string) bool { return strings.Contains(file, "\n"+block) }) {
					t.Errorf("%s: no file under %v has these lines:\n%s", page.Path, folders, block)
				}
			}
		}
	}
}
