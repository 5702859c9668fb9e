package request

import (
	"slices"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/parameters"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
)

// parametersValid gives the run its values, which follow corrections until it may have started.
func parametersValid(v decide.View) decide.Result {
	if v.Status.MayHaveStarted || len(v.Spec.Parameters)+len(v.Status.Parameters) == 0 && v.Status.Request == nil {
		return decide.Result{}
	}
	values, err := parameters.Values(v.Spec.Parameters, givenValues(v))
	if err != nil {
		return decide.EndAs(v1alpha1.ReasonInvalidSpec, "No pod can be built, because %v.", err)
	}
	d := v.Draft()
	d.Status.Parameters = values
	return decide.Result{}.From(d)
}

// givenValues leaves out a repeated value whose parameter has been removed since.
func givenValues(v decide.View) map[string]v1alpha1.ParameterValue {
	if request, _ := own(v); request != nil {
		return request.Spec.Parameters
	}
	given := map[string]v1alpha1.ParameterValue{}
	for name, value := range v.Status.Parameters {
		if enginestate.ValuesFrom(v.Status) != "" && slices.ContainsFunc(v.Spec.Parameters, func(p v1alpha1.Parameter) bool { return p.Name == name }) {
			given[name] = v1alpha1.ParameterValue(value)
		}
	}
	return given
}
