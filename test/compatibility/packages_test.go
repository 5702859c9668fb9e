package compatibility

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

func listGoPackages(t *testing.T, root string) listing {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: root}, "./api/...", "./pkg/...")
	if err != nil || len(loaded) == 0 || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the source does not load: %v", err)
	}
	var exported []types.Object
	for _, pkg := range loaded {
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); isImportable(object) {
				exported = append(exported, object)
			}
		}
	}
	var facts listing
	printer := newTypePrinter(exported)
	for _, object := range exported {
		addObject(&facts, printer, object)
	}
	return facts
}

func isImportable(object types.Object) bool {
	return object.Exported() && !slices.Contains(strings.Split(object.Pkg().Path(), "/"), "internal")
}

func addObject(facts *listing, printer typePrinter, object types.Object) {
	name := qualifiedName(object)
	switch object := object.(type) {
	case *types.Const:
		facts.add(name, "const", printer.print(object.Type())+" = "+object.Val().ExactString())
	case *types.Var:
		facts.add(name, "var", printer.print(object.Type()))
	case *types.Func:
		facts.add(name, "func", printer.print(object.Type()))
	case *types.TypeName:
		if structure, ok := object.Type().Underlying().(*types.Struct); ok {
			facts.add(name, "type", "struct")
			facts.addIf(name, "comparable", types.Comparable(structure))
			addStructFields(facts, printer, name, structure)
		} else {
			// An interface is one fact, since a further method breaks those who implement it.
			facts.add(name, "type", printer.print(object.Type().Underlying()))
		}
		addMethods(facts, printer, name, object.Type())
	}
}

func addStructFields(facts *listing, printer typePrinter, owner string, structure *types.Struct) {
	for i := range structure.NumFields() {
		if field := structure.Field(i); field.Exported() {
			name := owner + "." + field.Name()
			facts.add(name, "field", printer.print(field.Type()))
			facts.add(name, "json", reflect.StructTag(structure.Tag(i)).Get("json"))
			facts.addIf(name, "embedded", field.Embedded())
		}
	}
}

// addMethods leaves out those that come from another module, for which the embedded field stands.
func addMethods(facts *listing, printer typePrinter, owner string, receiver types.Type) {
	onValues := types.NewMethodSet(receiver)
	for selection := range types.NewMethodSet(types.NewPointer(receiver)).Methods() {
		method := selection.Obj()
		if method.Exported() && isOurs(method) {
			name := owner + "." + method.Name()
			facts.add(name, "method", printer.print(method.Type()))
			facts.addIf(name, "valueReceiver", onValues.Lookup(method.Pkg(), method.Name()) != nil)
		}
	}
}
