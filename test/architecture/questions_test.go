package architecture

import (
	"go/types"
	"strings"
	"testing"
)

// In the pure packages, what changes has a pointer receiver. So if no such method has a
// result, nothing that reads as a question can have changed anything.
func TestAMethodAnswersOrChangesButNotBoth(t *testing.T) {
	checked := 0
	for _, pkg := range product(t) {
		if !strings.HasSuffix(pkg.PkgPath, "/internal/machine") && !strings.HasSuffix(pkg.PkgPath, "/internal/sweep") {
			continue
		}
		for _, object := range pkg.TypesInfo.Defs {
			method, ok := object.(*types.Func)
			if !ok || method.Signature().Recv() == nil {
				continue
			}
			checked++
			if _, changes := method.Signature().Recv().Type().(*types.Pointer); changes && method.Signature().Results().Len() > 0 {
				t.Errorf("%s can change its receiver, and has a result", method.FullName())
			}
		}
	}
	if checked == 0 {
		t.Error("the pure packages were not found")
	}
}
