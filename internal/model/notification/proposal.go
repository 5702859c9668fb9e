package notification

import (
	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/parameters"
)

// News is a notification with what is sent of it and never stored.
type News struct {
	v1alpha1.Notification
	// Proposal is nil for any occasion but AwaitingApproval.
	Proposal *Proposal
}

// Proposal is the run that a request asks for.
type Proposal struct {
	// Values are in the order of spec.parameters. Together they have parameters.MaxBytes at most.
	Values    []Value
	Continues bool
}

// Value is what a run would get for a parameter.
type Value struct {
	Name, Text string
	IsDefault  bool
}

// proposalOf fails for a request whose values the engine does not take.
func proposalOf(engine *v1alpha1.RunEngine, request *v1alpha1.RunRequest) (*Proposal, error) {
	values, err := parameters.Values(engine.Spec.Parameters, request.Spec.Parameters)
	if err != nil {
		return nil, err
	}
	proposal := &Proposal{Continues: request.Spec.Continue}
	for _, parameter := range engine.Spec.Parameters {
		_, given := request.Spec.Parameters[parameter.Name]
		proposal.Values = append(proposal.Values, Value{Name: parameter.Name, Text: values[parameter.Name], IsDefault: !given})
	}
	return proposal, nil
}
