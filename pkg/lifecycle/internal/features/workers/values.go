package workers

import (
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/effect"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
)

// valuesOf is empty without values. They are read once, and then stay as they were saved.
func valuesOf(v decide.View) ([]string, decide.Result) {
	if !v.Status.Inputs.Workers.ByValue || v.Status.Queue.Values != "" {
		return attempt.Values(v)
	}
	if v.Inputs == nil {
		return nil, decide.Needs(effect.ReadInputs{})
	}
	values, wait := fromSource(v, ptr.Deref(v.Inputs.Workers, v1alpha1.WorkersSpec{}))
	if err := worklist.Check(values); err != nil && wait.State == decide.Done {
		return nil, refuse(err)
	}
	return values, wait
}

func fromSource(v decide.View, spec v1alpha1.WorkersSpec) ([]string, decide.Result) {
	switch source := spec.ValuesFrom; {
	case source == nil:
		return spec.Values, decide.Result{}
	case source.ConfigMapKeyRef != nil:
		return fromConfigMap(v, *source.ConfigMapKeyRef)
	case !slices.ContainsFunc(v.Spec.Parameters, func(p v1alpha1.Parameter) bool { return p.Name == source.Parameter }):
		return nil, refuse(fmt.Errorf("workers.valuesFrom names the parameter %q, which is not in spec.parameters", source.Parameter))
	default:
		return worklist.Lines([]byte(v.Status.Parameters[source.Parameter])), decide.Result{}
	}
}

// configText is what a pass has read of the ConfigMap.
type configText struct {
	read, exists, hasKey bool
	text                 []byte
}

// fromConfigMap polls, as the cache has only the ConfigMaps that are labelled for reruns.
func fromConfigMap(v decide.View, ref v1alpha1.ConfigMapKey) ([]string, decide.Result) {
	wait := func(format string, args ...any) decide.Result {
		return decide.WaitAs(v1alpha1.ReasonWaitingForValues, format, args...).AskAgainAt(v.NextCreation())
	}
	switch config := snapshot.Get[configText](v.Parts); {
	case v.Failed(readConfigMap{}):
		return nil, wait("The run starts when ConfigMap %s, with the workers' values, can be read.", ref.Name)
	case !config.read:
		return nil, decide.Needs(readConfigMap{ref})
	case !config.exists:
		return nil, wait("ConfigMap %s, with the workers' values, does not exist. The run starts when it does.", ref.Name)
	case !config.hasKey:
		return nil, wait("ConfigMap %s has no key %s, for the workers' values. The run starts when it does.", ref.Name, ref.Key)
	default:
		return worklist.Lines(config.text), decide.Result{}
	}
}
