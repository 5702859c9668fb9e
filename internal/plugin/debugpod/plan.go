// Package debugpod works out the pod for a shell in a run's environment, and says where that differs from the run's. It makes no API call.
package debugpod

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/runner"
)

// maxNamed is how many names a message lists.
const maxNamed = 10

// Subject is what is known of a run, and the spec to make its pod of.
type Subject struct {
	// Name is that of the run's engine.
	Name types.NamespacedName
	// Spec has the template of its podTemplateRef, if any.
	Spec v1alpha1.RunEngineSpec
	// Engine is the one that the spec is of, or nil for that of a Job or a CronJob.
	Engine *v1alpha1.RunEngine
	// Substitute names the object that the spec is of, unless that is the run's own engine.
	Substitute string
	// Owner may be nil.
	Owner *metav1.OwnerReference
	// Run is the run as a status would have it. Its number is 0 if there has been none.
	Run v1alpha1.RunEngineStatus
	// OnlyInHistory is true if the run is known only from status.history, which has no parameters.
	OnlyInHistory bool
	// Logs are those of the run's record.
	Logs []v1alpha1.RecordedLog
	// ReadValues reads the workers' values as they are now.
	ReadValues func(v1alpha1.ConfigMapKey) ([]string, error)
}

// Choice is what the user has asked for. Each field may be empty.
type Choice struct {
	runner.Debug
	// Worker is a value or a number.
	Step, Worker string
	Parameters   map[string]v1alpha1.ParameterValue
}

// Plan is a pod, and what to say before it is created.
type Plan struct {
	runner.DebugPod
	Notes, Warnings []string
}

type planner struct {
	Subject
	choice Choice
	inputs runner.Inputs
	plan   Plan
}

// Make fails where it would have to guess at the step, the worker or the image.
func Make(subject Subject, choice Choice) (Plan, error) {
	p := &planner{Subject: subject, choice: choice, inputs: runner.InputsBesideTemplate(&subject.Spec)}
	p.inputs.Template = ptr.Deref(subject.Spec.Template, corev1.PodTemplateSpec{})
	p.warnOfOtherSpec()
	opts, err := p.chooseRunner()
	if err != nil {
		return Plan{}, err
	}
	debug := choice.Debug
	debug.Owner, debug.Image = p.Owner, cmp.Or(choice.Image, p.imageOfRun(opts.Slot.Step))
	// What is safe to repeat may not be safe to run for the first time, or beside a run.
	debug.RepeatInit = p.Spec.Retry.RepeatInit && p.sameInputs() && p.Run.Phase.Final() && enginestate.HadPod(&p.Run) && !p.runUnderWay() && p.Spec.Lock == nil
	p.plan.DebugPod, err = runner.BuildDebug(opts, debug)
	if errors.Is(err, runner.ErrNoImage) {
		return Plan{}, fmt.Errorf("%w, and no run tells of one: give it with --image", err)
	}
	if err != nil {
		return Plan{}, err
	}
	p.describePod(opts)
	p.warnOfRuns()
	return p.plan, nil
}

func (p *planner) chooseRunner() (runner.Options, error) {
	step, err := p.chooseStep()
	if err != nil {
		return runner.Options{}, err
	}
	values, err := p.chooseParameters()
	if err != nil {
		return runner.Options{}, err
	}
	index, worker, err := p.chooseWorker(step, values)
	if err != nil {
		return runner.Options{}, err
	}
	runID := p.Run.RunID
	if p.Run.Run == 0 {
		runID = p.Spec.RunID
	}
	return runner.Options{
		Slot:   runner.Slot{Engine: p.Name, Run: p.Run.Run, Attempt: max(p.Run.Attempt, 1), Step: step, Worker: index, RunID: runID},
		Inputs: p.inputs, Worker: worker, Progress: p.progressAt(step),
		Occasion: runner.Occasion{ScheduledTime: p.Run.ScheduledTime, Request: ptr.Deref(p.Run.Request, v1alpha1.ServedRequest{}).Name, Parameters: values},
	}, nil
}

func (p *planner) note(format string, args ...any) {
	p.plan.Notes = append(p.plan.Notes, fmt.Sprintf(format, args...))
}

func (p *planner) warn(format string, args ...any) {
	p.plan.Warnings = append(p.plan.Warnings, fmt.Sprintf(format, args...))
}

// sameInputs is true only if the run is known to have had the present ones.
func (p *planner) sameInputs() bool {
	present, _ := p.inputs.Digests()
	return p.Run.Inputs.Run == present
}

func (p *planner) runUnderWay() bool {
	if p.Engine == nil {
		return false
	}
	// Only the finalizer shows that a first run has begun.
	begun := p.Engine.Status.Run > 0 || !enginestate.HasStatus(p.Engine) && enginestate.HasFinalizer(p.Engine)
	return begun && !p.Engine.Status.Phase.Final()
}

func (p *planner) warnOfOtherSpec() {
	switch {
	case p.Run.Run == 0 || p.sameInputs():
	case p.Substitute != "":
		p.warn("The engine of run %d is gone. The pod is made from %s as that is now, so it may differ from the run's.", p.Run.Run, p.Substitute)
	case p.OnlyInHistory:
		p.warn("No record of run %d can be read. Its runID, tick and request are known; all else is from the spec as it is now.", p.Run.Run)
	case p.Run.Inputs.Run != "":
		p.warn("The spec has been edited since run %d, so this pod differs from the run's. Only its values and the runner's image can be the run's; the rest is as the spec has it now.", p.Run.Run)
	}
}

func (p *planner) warnOfRuns() {
	if p.runUnderWay() {
		p.warn("Run %d is under way. The shell is no part of it, and a stop will not end the shell.", enginestate.RunNumber(&p.Engine.Status))
	}
	if p.Spec.Lock != nil {
		p.warn("The engine's runs take lock %s. The shell does not, so a run can work beside it.", p.Spec.Lock.Name)
	}
	var claims []string
	for _, volume := range p.plan.Pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil {
			claims = append(claims, volume.PersistentVolumeClaim.ClaimName)
		}
	}
	if len(claims) > 0 {
		p.warn("The pod mounts the real data of these claims, and a run may have to wait for them: %s.", text.List(claims, maxNamed))
	}
}

func (p *planner) describePod(opts runner.Options) {
	pod, of := p.plan.Pod, fmt.Sprintf("run %d of %s", p.Run.Run, p.Name.Name)
	if p.Run.Run == 0 {
		of = cmp.Or(p.Substitute, p.Name.Name) + ", which has had no run"
	}
	of += text.OnlyIf(opts.Slot.Step != "", ", step "+opts.Slot.Step)
	if p.inputs.WorkersOf(opts.Slot.Step) != nil {
		of += ", worker " + text.Line(enginestate.WorkerName(v1alpha1.WorkerStatus{Index: opts.Slot.Worker, Value: opts.Worker.Value}), enginestate.MaxWorkerValue)
	}
	shell := slices.IndexFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == p.plan.Shell })
	p.note("Pod %s is for %s, with image %s.", pod.Name, of, pod.Spec.Containers[shell].Image)
	if len(p.plan.Beside) > 0 {
		p.note("It also runs %s. --without CONTAINER leaves one out.", text.List(p.plan.Beside, maxNamed))
	}
	if len(p.plan.LeftOut) > 0 {
		p.note("It does not run %s. --with CONTAINER runs one.", text.List(p.plan.LeftOut, maxNamed))
	}
	if len(p.plan.DroppedLabels) > 0 {
		p.note("It lacks the template's labels (%s), so no Service or NetworkPolicy selects it by those. --keep-labels keeps them.", text.List(p.plan.DroppedLabels, maxNamed))
	}
}
