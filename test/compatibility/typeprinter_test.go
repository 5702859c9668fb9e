package compatibility

import (
	"cmp"
	"fmt"
	"go/types"
	"iter"
	"strings"
)

const modulePrefix = "github.com/runengine/runengine/"

func isOurs(object types.Object) bool {
	return object.Pkg() != nil && strings.HasPrefix(object.Pkg().Path(), modulePrefix)
}

func qualifiedName(object types.Object) string {
	if object.Pkg() == nil {
		return object.Name()
	}
	return strings.TrimPrefix(object.Pkg().Path(), modulePrefix) + "." + object.Name()
}

// A typePrinter writes a type as its callers depend on it. Unlike types.TypeString, it leaves out the
// names of parameters, and is blind to a type's move into an internal package behind an alias.
type typePrinter struct {
	publicNames map[*types.TypeName]string
}

func newTypePrinter(exported []types.Object) typePrinter {
	p := typePrinter{publicNames: map[*types.TypeName]string{}}
	for _, object := range exported {
		_, isType := object.(*types.TypeName)
		if named, ok := types.Unalias(object.Type()).(*types.Named); ok && isType && !isImportable(named.Obj()) {
			p.publicNames[named.Obj()] = qualifiedName(object)
		}
	}
	return p
}

func (p typePrinter) print(t types.Type) string {
	switch t := t.(type) {
	case *types.Alias:
		// A library keeps the name of an alias when it moves the type behind it.
		if t.Obj().Pkg() != nil && !isOurs(t.Obj()) {
			return qualifiedName(t.Obj())
		}
		return p.print(t.Rhs())
	case *types.Named:
		name := cmp.Or(p.publicNames[t.Obj()], qualifiedName(t.Obj()))
		if t.TypeArgs().Len() > 0 {
			name += "[" + join(t.TypeArgs().Types(), p.print) + "]"
		}
		return name
	case *types.Pointer:
		return "*" + p.print(t.Elem())
	case *types.Slice:
		return "[]" + p.print(t.Elem())
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", p.print(t.Key()), p.print(t.Elem()))
	case *types.Signature:
		return "func" + p.printSignature(t)
	case *types.Interface:
		if !t.IsMethodSet() {
			return t.String()
		}
		return "interface{" + join(t.Methods(), func(m *types.Func) string { return m.Name() + p.printSignature(m.Signature()) }) + "}"
	case *types.TypeParam:
		return fmt.Sprintf("T%d", t.Index())
	default:
		return t.String()
	}
}

func (p typePrinter) printSignature(s *types.Signature) string {
	var text string
	if s.TypeParams().Len() > 0 {
		text = "[" + join(s.TypeParams().TypeParams(), func(t *types.TypeParam) string { return p.print(t) + " " + p.print(t.Constraint()) }) + "]"
	}
	printVariable := func(v *types.Var) string {
		if s.Variadic() && v == s.Params().At(s.Params().Len()-1) {
			return "..." + strings.TrimPrefix(p.print(v.Type()), "[]")
		}
		return p.print(v.Type())
	}
	text += "(" + join(s.Params().Variables(), printVariable) + ")"
	if s.Results().Len() > 0 {
		text += " (" + join(s.Results().Variables(), printVariable) + ")"
	}
	return text
}

func join[Item fmt.Stringer](items iter.Seq[Item], format func(Item) string) string {
	var texts []string
	for item := range items {
		texts = append(texts, format(item))
	}
	return strings.Join(texts, ", ")
}
