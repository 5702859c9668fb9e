// Package architecture checks the shape of the source, where the linter cannot.
package architecture

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

const decisions = "pkg/lifecycle/internal/"

// inspect visits each node of the Go files in the folders that match the pattern, or below them.
func inspect(t *testing.T, pattern string, visit func(at token.Position, node ast.Node)) {
	t.Helper()
	root, files, parsed := os.DirFS("../.."), token.NewFileSet(), 0
	folders, err := fs.Glob(root, pattern)
	for _, folder := range folders {
		err = fs.WalkDir(root, folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" || strings.Contains(name, "zz_generated") {
				return err
			}
			file, err := parser.ParseFile(files, "../../"+name, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			parsed++
			for node := range ast.Preorder(file) {
				visit(files.Position(node.Pos()), node)
			}
			return nil
		})
		if err != nil {
			break
		}
	}
	if err != nil || parsed == 0 {
		t.Fatalf("%s has %d files: %v", pattern, parsed, err)
	}
}

func isTest(at token.Position) bool {
	return strings.HasSuffix(at.Filename, "_test.go")
}
