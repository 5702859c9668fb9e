package machine

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/parameters"
)

// takeValues is for a run that is about to begin. One that repeats another keeps what a request has given that.
func (d *decision) takeValues(trigger v1alpha1.Trigger) {
	from := d.valuesFrom()
	switch {
	case trigger == v1alpha1.TriggerRequest:
		next := d.nextRequest()
		values, _ := parameters.Values(d.spec.Parameters, next.Spec.Parameters) // A request with a bad value is never next.
		d.status.Parameters, d.status.ValuesFrom = values, next.Name
	case from != "" && (trigger == v1alpha1.TriggerRestart || trigger == v1alpha1.TriggerResume):
		d.status.ValuesFrom = from
	default:
		d.status.Parameters, d.status.ValuesFrom = nil, ""
	}
}

// valuesFrom is empty for a run that has the defaults.
func (v view) valuesFrom() string {
	return cmp.Or(v.status.ValuesFrom, ptr.Deref(v.status.Request, v1alpha1.ServedRequest{}).Name)
}

// parametersValid gives the run its values, which follow corrections until it may have started.
func parametersValid(v view) result {
	if v.status.MayHaveStarted || len(v.spec.Parameters)+len(v.status.Parameters) == 0 && v.status.Request == nil {
		return result{}
	}
	values, err := parameters.Values(v.spec.Parameters, v.givenValues())
	if err != nil {
		return endAs(v1alpha1.ReasonInvalidSpec, "No pod can be built, because %v.", err)
	}
	d := v.draft()
	d.status.Parameters = values
	return result{}.from(d)
}

// givenValues leaves out a repeated value whose parameter has been removed since.
func (v view) givenValues() map[string]v1alpha1.ParameterValue {
	if request, _ := v.ownRequest(); request != nil {
		return request.Spec.Parameters
	}
	given := map[string]v1alpha1.ParameterValue{}
	for name, value := range v.status.Parameters {
		if v.valuesFrom() != "" && slices.ContainsFunc(v.spec.Parameters, func(p v1alpha1.Parameter) bool { return p.Name == name }) {
			given[name] = v1alpha1.ParameterValue(value)
		}
	}
	return given
}
