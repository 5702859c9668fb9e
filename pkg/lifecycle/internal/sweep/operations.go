package sweep

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/pkg/cleanup"
	"github.com/runengine/runengine/pkg/lifecycle/internal/snapshot"
	"github.com/runengine/runengine/pkg/runner"
)

const (
	// exitsWait is how long past its grace period a finished pod's exits are waited for.
	exitsWait = time.Minute
	// startReportWait is a few of a kubelet's looks at its containers.
	startReportWait = 4 * time.Second
)

// Retention is what a sweep leaves in place, once it is finished.
type Retention int

// KeepRunners is for our own pods, and KeepFinished also for spawned pods and Jobs. KeepForSteps
// is for our own pods, and for objects of the declared kinds with what those control, which a later step may need.
const (
	KeepNothing Retention = iota
	KeepRunners
	KeepFinished
	KeepForSteps
)

// Sweep is a run's objects, and what is to become of them. None of its methods changes anything.
type Sweep struct {
	*snapshot.Snapshot
	Status *v1alpha1.RunEngineStatus
	Now    time.Time
	Keep   Retention
	// Runners and Teardown are those of the attempt's pods that exist.
	Runners  []*corev1.Pod
	Teardown *corev1.Pod
	// Kept are pods that a feature still needs. Our own among them stay once they are dead.
	Kept []types.UID
}

type object interface {
	metav1.Object
	runtime.Object
}

// pendingOperations has one for each object that is not as it should be left, in the
// order to try them. One without an action is only to be waited for.
func (s Sweep) pendingOperations() []cleanup.Operation {
	makers, keptJobs := s.podMakerOperations()
	var runners, jobPods, others []cleanup.Operation
	for _, pod := range s.Objects.Pods {
		current := slices.Contains(s.Runners, pod) || pod == s.Teardown
		_, ours := runner.SlotOf(pod)
		ours = ours || current
		jobKept, ofJob := keptJobs[controllerUID(pod)]
		kept := s.keeps(pod, current, jobKept || !ofJob)
		switch {
		case !ours && s.Keep == KeepForSteps && (jobKept || !ofJob && s.ofDeclaredKind(pod)):
		case kept && s.Dead(pod) && ofJob:
		case kept && s.Dead(pod):
			others = append(others, s.adoption(pod)...)
		case kept && current:
			runners = append(runners, s.HaltOrRemoval(pod))
		case ours:
			runners = append(runners, s.Removal(pod))
		case ofJob:
			jobPods = append(jobPods, s.Removal(pod))
		default:
			others = append(others, s.Removal(pod))
		}
	}
	// The first delete fixes a pod's grace period, and the garbage collector's would
	// give it its own. The Job's backoff keeps it from replacing pods in between.
	if enginestate.GraceOverride(s.Engine, s.Status) != nil {
		return slices.Concat(runners, jobPods, makers, others)
	}
	return slices.Concat(runners, makers, jobPods, others)
}

// keeps reports whether the pod stays once it is dead. A spawned one can only if no Job of its own goes.
func (s Sweep) keeps(pod *corev1.Pod, current, noJobGoes bool) bool {
	slot, ours := runner.SlotOf(pod)
	// A run keeps only the runner pods that status.attempts lists.
	listed := current || ours && int(s.Status.Attempt-slot.Attempt) < len(s.Status.Attempts)
	needed := listed && slices.Contains(s.Kept, pod.UID) && s.Dead(pod)
	wanted := listed && s.Keep != KeepNothing || !ours && !current && s.Keep == KeepFinished && noJobGoes
	return pod.DeletionTimestamp == nil && (s.Keep == KeepForSteps || sweptClaimOf(pod, &s.Objects) == "") && (wanted || needed)
}

// podMakerOperations are for what may make pods: Jobs and the declared kinds.
func (s Sweep) podMakerOperations() (operations []cleanup.Operation, keptJobs map[types.UID]bool) {
	keptJobs = map[types.UID]bool{}
	for _, job := range s.Objects.Jobs {
		switch {
		case s.Keep == KeepForSteps && s.ofDeclaredKind(job):
			keptJobs[job.UID] = true
		case s.Keep == KeepFinished && cleanup.JobFinished(job) && job.DeletionTimestamp == nil:
			keptJobs[job.UID], operations = true, append(operations, s.adoption(job)...)
		default:
			keptJobs[job.UID], operations = false, append(operations, s.Removal(job))
		}
	}
	for _, other := range s.Objects.Others {
		if s.Keep != KeepForSteps && s.missingRight(other) == nil && !leftUnswept(s.Status.Cleanup, other.Kind) {
			operations = append(operations, s.Removal(other))
		}
	}
	return operations, keptJobs
}

// ofDeclaredKind reports whether an object of a declared kind may control this one, by way of others too, and would make it again.
func (s Sweep) ofDeclaredKind(o metav1.Object) bool {
	owner := metav1.GetControllerOfNoCopy(o)
	return len(s.settings().Resources) > 0 && owner != nil && !slices.Contains([]string{"Pod", "Job", v1alpha1.Kind}, owner.Kind)
}

// Removal has no action for an object that is being deleted already.
func (s Sweep) Removal(o object) cleanup.Operation {
	if o.GetDeletionTimestamp() != nil {
		return cleanup.Operation{Object: o}
	}
	return cleanup.Operation{Action: cleanup.Delete, Object: o, GracePeriodSeconds: enginestate.GraceOverride(s.Engine, s.Status)}
}

// HaltOrRemoval stops one of our pods and keeps its logs, where that is safe and allowed.
func (s Sweep) HaltOrRemoval(pod *corev1.Pod) cleanup.Operation {
	refusal := s.refusal(cleanup.Halt, pod)
	nothingToStop := podstatus.MainContainersExited(pod) && !podstatus.AnyRunning(pod)
	switch {
	case s.Forced() && !nothingToStop, snapshot.IsRefusal(refusal):
		return s.Removal(pod)
	case runner.StrandedByInit(pod) && !podstatus.Finished(pod):
		return s.Removal(pod)
	case podstatus.Halted(pod), podstatus.Finished(pod), podstatus.MainContainersExited(pod), s.failedAtInit(pod), s.Now.Before(s.startReportDeadline(pod)):
		return cleanup.Operation{Object: pod}
	case !runner.StateOf(pod).Started:
		// A deadline does not keep a waiting pod from starting.
		return s.Removal(pod)
	}
	return cleanup.Operation{Action: cleanup.Halt, Object: pod}
}

// startReportDeadline is zero unless a worker that was let start may be running unreported. Another
// can fail before its kubelet says so, and to delete it as unstarted would lose its log and files.
// An abort, as by a guard, does not wait.
func (s Sweep) startReportDeadline(pod *corev1.Pod) time.Time {
	attempt := enginestate.LatestAttempt(s.Status)
	if attempt.Reason != v1alpha1.ReasonRunnerFailed || attempt.OutcomeTime == nil || !runner.MayStart(pod) || runner.StateOf(pod).Started {
		return time.Time{}
	}
	return attempt.OutcomeTime.Add(startReportWait)
}

func (s Sweep) failedAtInit(pod *corev1.Pod) bool {
	return pod.UID == enginestate.LatestAttempt(s.Status).PodUID && s.Status.Reason == v1alpha1.ReasonInitFailed ||
		slices.ContainsFunc(s.Status.Workers, func(worker v1alpha1.WorkerStatus) bool {
			return worker.PodUID == pod.UID && worker.Reason == v1alpha1.ReasonInitFailed
		})
}

// adoption makes a retained object go with the engine.
func (s Sweep) adoption(o object) []cleanup.Operation {
	if slices.ContainsFunc(o.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return owner.UID == s.Engine.UID }) {
		return nil
	}
	return []cleanup.Operation{{Action: cleanup.Adopt, Object: o, Owner: s.OwnerReference()}}
}

func (s Sweep) refusal(action cleanup.Action, o object) error {
	return s.FailureOf(snapshot.OperationKey{Action: action, Object: o.GetUID()})
}

// missingRight goes by this pass alone: the right may have come back since an earlier one.
func (s Sweep) missingRight(o object) error {
	if err := s.Returned.Operations[snapshot.OperationKey{Action: cleanup.Delete, Object: o.GetUID()}]; snapshot.IsPermanent(err) {
		return err
	}
	return nil
}

func leftUnswept(progress *v1alpha1.CleanupStatus, kind string) bool {
	return progress != nil && slices.Contains(progress.UnsweptKinds, kind)
}

func (s Sweep) settings() v1alpha1.RunSettings {
	return enginestate.Settings(s.Engine, s.Status)
}

// Forced reports whether the sweep is in Force mode.
func (s Sweep) Forced() bool {
	return enginestate.Forced(s.Engine, s.Status)
}

// Dead waits for the exits of the pods whose end is still to be stored, but not for ever.
func (s Sweep) Dead(pod *corev1.Pod) bool {
	return podstatus.Dead(pod) && !s.Now.Before(s.exitsDeadline(pod))
}

// exitsDeadline is zero if there is no pod, or no exit to wait for.
func (s Sweep) exitsDeadline(pod *corev1.Pod) time.Time {
	if pod == nil || !podstatus.HasOutcomeFinalizer(pod) || !podstatus.ExitsPending(pod) {
		return time.Time{}
	}
	ended := podstatus.Condition(pod, corev1.PodReady).LastTransitionTime.Time
	if outcome := enginestate.LatestAttempt(s.Status).OutcomeTime; outcome != nil && outcome.After(ended) {
		ended = outcome.Time
	}
	return ended.Add(podstatus.Seconds(podstatus.GracePeriod(pod, nil)) + exitsWait)
}

// GivingUp reports whether the sweep is removing what it has named as unconfirmed.
func (s Sweep) GivingUp() bool {
	return s.Status.Cleanup != nil && s.Status.Cleanup.GivingUp
}

func controllerUID(o metav1.Object) types.UID {
	if owner := metav1.GetControllerOfNoCopy(o); owner != nil {
		return owner.UID
	}
	return ""
}

// sweptClaimOf returns a PersistentVolumeClaim that the pod uses and the sweep removes.
// Kubernetes keeps a claim for as long as such a pod exists, even a finished one.
func sweptClaimOf(pod *corev1.Pod, objects *cleanup.Inventory) string {
	for _, volume := range pod.Spec.Volumes {
		name := pod.Name + "-" + volume.Name
		if volume.PersistentVolumeClaim != nil {
			name = volume.PersistentVolumeClaim.ClaimName
		}
		for _, other := range objects.Others {
			if other.Name == name && other.GroupVersionKind().GroupKind() == claimKind {
				return name
			}
		}
	}
	return ""
}

var claimKind = corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim").GroupKind()

// displacedByClaim names a pod that is not kept, if a claim is the cause.
func displacedByClaim(objects *cleanup.Inventory) (name, why string) {
	for _, pod := range objects.Pods {
		if claim := sweptClaimOf(pod, objects); claim != "" {
			return pod.Name, text.Line(fmt.Sprintf("Pod %s was not kept, because it held PersistentVolumeClaim %s.", pod.Name, claim), enginestate.MaxCause)
		}
	}
	return "", ""
}
