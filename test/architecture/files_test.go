// Package architecture checks the shape of the source, where the linter cannot.
package architecture

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

var loadProduct = sync.OnceValues(func() ([]*packages.Package, error) {
	const mode = packages.NeedName | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo
	return packages.Load(&packages.Config{Mode: mode, Dir: "../.."}, "./cmd/...", "./internal/...", "./pkg/...")
})

// product leaves out the tests' models, whose actors call on one another as a cluster's do.
func product(t *testing.T) []*packages.Package {
	t.Helper()
	loaded, err := loadProduct()
	if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the source does not load: %v", err)
	}
	return slices.DeleteFunc(slices.Clone(loaded), func(pkg *packages.Package) bool { return strings.Contains(pkg.PkgPath, "/internal/testing/") })
}

// The compiler sees to this between packages.
func TestFilesDependOneWay(t *testing.T) {
	for _, pkg := range product(t) {
		uses := usesBetweenFiles(pkg)
		for _, from := range slices.Sorted(maps.Keys(uses)) {
			for _, to := range slices.Sorted(maps.Keys(uses[from])) {
				if uses.reaches(to, from, map[string]bool{}) {
					t.Errorf("%s: %s uses %s, which depends on it: %s", pkg.Name, from, to, slices.Sorted(maps.Keys(uses[from][to])))
				}
			}
		}
	}
}

// fileUses has the names that one file uses of another.
type fileUses map[string]map[string]map[string]bool

func usesBetweenFiles(pkg *packages.Package) fileUses {
	uses := fileUses{}
	for identifier, object := range pkg.TypesInfo.Uses {
		from := filepath.Base(pkg.Fset.Position(identifier.Pos()).Filename)
		to := filepath.Base(pkg.Fset.Position(object.Pos()).Filename)
		if object.Pkg() != pkg.Types || from == to {
			continue
		}
		if uses[from] == nil {
			uses[from] = map[string]map[string]bool{}
		}
		if uses[from][to] == nil {
			uses[from][to] = map[string]bool{}
		}
		uses[from][to][object.Name()] = true
	}
	return uses
}

func (uses fileUses) reaches(from, goal string, seen map[string]bool) bool {
	if from == goal || seen[from] {
		return from == goal
	}
	seen[from] = true
	return slices.ContainsFunc(slices.Collect(maps.Keys(uses[from])), func(next string) bool { return uses.reaches(next, goal, seen) })
}
