package workers

import (
	"fmt"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/pkg/lifecycle/internal/attempt"
	"github.com/runengine/runengine/pkg/lifecycle/internal/machine/decide"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

// valuesOf is empty without values. They are read once, and then stay as they were saved.
func valuesOf(v decide.View) ([]string, decide.Result) {
	if !v.Status.Inputs.Workers.ByValue || v.Status.Queue.Values != "" {
		return attempt.Values(v)
	}
	in, read := attempt.RunInputs(v)
	switch {
	case read != nil:
		return nil, decide.Needs(read)
	case in == nil:
		return nil, attempt.WithoutInputs(v)
	}
	values, wait := fromSource(v, in, ptr.Deref(in.WorkersOf(v.Status.Step), v1alpha1.WorkersSpec{}))
	if err := worklist.Check(values); err != nil && wait.State == decide.Done {
		return nil, refuse(v, err)
	}
	return values, wait
}

func fromSource(v decide.View, in *runner.Inputs, spec v1alpha1.WorkersSpec) ([]string, decide.Result) {
	switch source := spec.ValuesFrom; {
	case source == nil:
		return spec.Values, decide.Result{}
	case source.ConfigMapKeyRef != nil:
		return fromConfigMap(v, *source.ConfigMapKeyRef)
	case !slices.ContainsFunc(in.Parameters, func(p v1alpha1.Parameter) bool { return p.Name == source.Parameter }):
		return nil, refuse(v, fmt.Errorf("workers.valuesFrom names the parameter %q, which is not in spec.parameters", source.Parameter))
	default:
		return worklist.Lines([]byte(v.Status.Parameters[source.Parameter])), decide.Result{}
	}
}

// configTexts are what a pass has read of ConfigMaps.
type configTexts map[v1alpha1.ConfigMapKey]configText

type configText struct {
	exists, hasKey bool
	text           []byte
}

// sourceIsGone is false until the ConfigMap has been looked for.
func sourceIsGone(v decide.View, spec v1alpha1.WorkersSpec) bool {
	if spec.ValuesFrom == nil || spec.ValuesFrom.ConfigMapKeyRef == nil {
		return false
	}
	config, read := snapshot.Get[configTexts](v.Parts)[*spec.ValuesFrom.ConfigMapKeyRef]
	return read && !config.hasKey
}

// fromConfigMap polls, as the cache has only the ConfigMaps that are labelled for reruns.
func fromConfigMap(v decide.View, ref v1alpha1.ConfigMapKey) ([]string, decide.Result) {
	wait := func(format string, args ...any) decide.Result {
		return decide.WaitAs(v1alpha1.ReasonWaitingForValues, format, args...).AskAgainAt(v.NextCreation())
	}
	switch config, read := snapshot.Get[configTexts](v.Parts)[ref]; {
	case v.Failed(readConfigMap{}):
		return nil, wait("The run starts when ConfigMap %s, with the workers' values, can be read.", ref.Name)
	case !read:
		return nil, decide.Needs(readConfigMap{ref})
	case !config.exists:
		return nil, wait("ConfigMap %s, with the workers' values, does not exist. The run starts when it does.", ref.Name)
	case !config.hasKey:
		return nil, wait("ConfigMap %s has no key %s, for the workers' values. The run starts when it does.", ref.Name, ref.Key)
	default:
		return worklist.Lines(config.text), decide.Result{}
	}
}
