// Package compatibility checks that the source still offers what each release did, but for what the changelog takes back.
// It sees the product only from outside: its CRD and its programs' help.
package compatibility

import (
	"flag"
	"os"
	"path/filepath"
	"testing"
)

var (
	record = flag.String("record", "", "write the listings of a new release into testdata/`NAME`")
	root   = flag.String("root", "../..", "the `folder` of the checkout to check or record")
)

// surfaces are the parts of the product that programs are written against, by the file that lists each.
var surfaces = map[string]func(t *testing.T, root string) listing{
	"crd.txt":     listCRDs,
	"manager.txt": listManager,
	"plugin.txt":  listPlugin,
}

func TestEveryReleaseIsStillServed(t *testing.T) {
	if *record != "" {
		recordRelease(t, filepath.Join("testdata", *record))
	}
	releases, err := filepath.Glob("testdata/*")
	if err != nil || len(releases) == 0 {
		t.Fatalf("testdata holds no release: %v", err)
	}
	changelog, err := os.ReadFile("../../CHANGELOG.md")
	if err != nil {
		t.Fatal(err)
	}
	for file, list := range surfaces {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			current := list(t, *root)
			for _, release := range releases {
				path := filepath.Join(release, file)
				for _, broken := range unannounced(breaks(readListing(t, path), current), string(changelog)) {
					t.Errorf("%s: %s", path, broken)
				}
			}
			if t.Failed() {
				t.Log("Restore what was released, or put each of these sentences into CHANGELOG.md with what users must do. Leave the listing as it is.")
			}
		})
	}
}

func recordRelease(t *testing.T, folder string) {
	t.Helper()
	// Everything is listed first, so that source which does not build leaves no folder behind.
	listings := map[string]listing{}
	for file, list := range surfaces {
		listings[file] = list(t, *root)
	}
	if err := os.Mkdir(folder, 0o755); err != nil {
		t.Fatalf("a release is recorded once, under a new name: %v", err)
	}
	for file, facts := range listings {
		if err := os.WriteFile(filepath.Join(folder, file), []byte(facts.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func readListing(t *testing.T, path string) listing {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	facts, err := parseListing(string(text))
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return facts
}
