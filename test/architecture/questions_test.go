package architecture

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"testing"
)

// What changes a decision is given a pointer to it. So if nothing that is given one has a
// result, nothing that reads as a question can have changed anything.
func TestAFunctionAnswersOrChangesADecisionButNotBoth(t *testing.T) {
	changing := []string{"*Draft", "*decide.Draft", "*decision", "*round"}
	inspect(t, decisions+"*", func(at token.Position, node ast.Node) {
		function, ok := node.(*ast.FuncDecl)
		if !ok || function.Type.Results == nil || isTest(at) {
			return
		}
		given := function.Type.Params.List
		if function.Recv != nil {
			given = slices.Concat(function.Recv.List, given)
		}
		// Result.From only reads the draft that its entry is done with.
		if function.Name.Name != "From" && slices.ContainsFunc(given, func(field *ast.Field) bool { return slices.Contains(changing, types.ExprString(field.Type)) }) {
			t.Errorf("%s: %s can change a decision, and has a result", at, function.Name)
		}
	})
}

func TestNoActionHidesInTheHeadOfAnIf(t *testing.T) {
	for _, folder := range []string{"api", "cmd", "hack", "internal", "pkg", "test"} {
		inspect(t, folder, func(at token.Position, node ast.Node) {
			var head ast.Stmt
			switch statement := node.(type) {
			case *ast.IfStmt:
				head = statement.Init
			case *ast.SwitchStmt:
				head = statement.Init
			}
			if head != nil && !declaresOrTakesError(head) {
				t.Errorf("%s: write this as two statements", at)
			}
		})
	}
}

func declaresOrTakesError(head ast.Stmt) bool {
	assignment, ok := head.(*ast.AssignStmt)
	return ok && (assignment.Tok == token.DEFINE || types.ExprString(assignment.Lhs[len(assignment.Lhs)-1]) == "err")
}
