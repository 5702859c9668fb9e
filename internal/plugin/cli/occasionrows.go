package cli

import (
	"cmp"
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// parameterRows has what the engine takes, beside what its run was given.
func parameterRows(engine *v1alpha1.RunEngine) []string {
	rows := [][]string{{"NAME", "THIS RUN", "DEFAULT", "TAKES", "DESCRIPTION"}}
	undeclared := maps.Clone(engine.Status.Parameters)
	for _, parameter := range engine.Spec.Parameters {
		value, fallback := "", "(required)"
		if given, ok := engine.Status.Parameters[parameter.Name]; ok {
			value = fmt.Sprintf("%q", given)
		}
		if delete(undeclared, parameter.Name); parameter.Default != nil {
			fallback = fmt.Sprintf("%q", *parameter.Default)
		}
		takes := cmp.Or(strings.Join(describe.ChoicesOf(parameter), "|"), parameter.Pattern, string(parameter.Type))
		rows = append(rows, []string{parameter.Name, value, fallback, takes, parameter.Description})
	}
	return append(table(rows), describe.ValueRows(undeclared)...)
}

func waitingRows(waiting []*v1alpha1.RunRequest, now time.Time) []string {
	rows := [][]string{{"REQUEST", "WAITS AS", "AGE", "BY", "REASON"}}
	for _, request := range waiting {
		rows = append(rows, []string{request.Name, string(request.Status.Reason), describe.Elapsed(&request.CreationTimestamp, nil, now), request.Spec.RequestedBy, request.Spec.Reason})
	}
	return table(rows)
}
