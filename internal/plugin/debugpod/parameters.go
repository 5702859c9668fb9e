package debugpod

import (
	"maps"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/parameters"
	"github.com/runengine/runengine/internal/model/text"
)

// chooseParameters puts the user's values over the run's. It never passes a default off as a value that is not known.
func (p *planner) chooseParameters() (map[string]string, error) {
	values, unknown := map[string]string{}, []string{}
	maps.Copy(values, p.Run.Parameters)
	var given []v1alpha1.Parameter
	for _, parameter := range p.Spec.Parameters {
		_, isGiven := p.choice.Parameters[parameter.Name]
		switch _, ofRun := values[parameter.Name]; {
		case isGiven:
			given = append(given, parameter)
		case ofRun:
		case parameter.Default != nil && !p.OnlyInHistory:
			values[parameter.Name] = parameter.Default.String()
		default:
			unknown = append(unknown, parameter.Name)
		}
	}
	if len(given) < len(p.choice.Parameters) {
		// One is not declared, and the error is to list all that are.
		given = p.Spec.Parameters
	}
	checked, err := parameters.Values(given, p.choice.Parameters)
	if err != nil {
		return nil, err
	}
	maps.Copy(values, checked)
	if len(unknown) > 0 {
		p.warn("No value is known for %s. -p NAME=VALUE gives one.", text.List(unknown, maxNamed))
	}
	return values, nil
}
