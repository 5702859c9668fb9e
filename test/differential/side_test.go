package differential

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/testing/jobreaders"
)

// side is the Job of one controller, and its pods, as last read.
type side struct {
	*game
	job  *batchv1.Job
	pods []*corev1.Pod
	// starts counts the pods of each index. Without indexes, all are 0's.
	starts    []int
	teardowns int
	// startedInMove counts the pods of this move. initFails is the code for the init container of its next.
	startedInMove int
	initFails     int32
	// removed has the indexes whose pods the controller has deleted in this move.
	removed indexes.Set
}

func (s *side) must(err error) {
	s.t.Helper()
	if err != nil {
		s.fail("Job %s: %v", s.job.Name, err)
	}
}

func (s *side) take(move step) {
	s.startedInMove, s.initFails, s.removed = 0, move.initFails, indexes.Set{}
	move.do(s)
}

// read takes the Job last, so that it is never older than the pods.
func (s *side) read() {
	var pods corev1.PodList
	s.must(admin.List(s.t.Context(), &pods, client.InNamespace(s.job.Namespace)))
	s.pods = nil
	for i, pod := range pods.Items {
		if strings.HasPrefix(pod.Name, s.job.Name) {
			s.pods = append(s.pods, &pods.Items[i])
		}
	}
	slices.SortFunc(s.pods, func(a, b *corev1.Pod) int {
		return cmp.Or(cmp.Compare(indexOf(a), indexOf(b)), cmp.Or(a.Status.StartTime, &a.CreationTimestamp).Compare(cmp.Or(b.Status.StartTime, &b.CreationTimestamp).Time))
	})
	job := &batchv1.Job{}
	s.must(admin.Get(s.t.Context(), client.ObjectKeyFromObject(s.job), job))
	s.job = job
}

// edit takes fields of the Job's spec.
func (s *side) edit(fields string) {
	patch, err := yaml.YAMLToJSON([]byte("spec: {" + fields + "}"))
	s.must(err)
	s.must(admin.Patch(s.t.Context(), s.job.DeepCopy(), client.RawPatch(types.MergePatchType, patch)))
}

func indexOf(pod *corev1.Pod) int {
	index, _ := strconv.Atoi(pod.Annotations[batchv1.JobCompletionIndexAnnotation]) // Without one, it is 0.
	return index
}

func (s *side) indexed() bool {
	return *s.job.Spec.CompletionMode == batchv1.IndexedCompletion
}

func (s *side) has(conditionType batchv1.JobConditionType) bool {
	return slices.ContainsFunc(s.job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == conditionType && c.Status == corev1.ConditionTrue
	})
}

func (s *side) ended() bool {
	return s.has(batchv1.JobComplete) || s.has(batchv1.JobFailed)
}

// running are in the order of their indexes, or else of their starts.
func (s *side) running() []*corev1.Pod {
	return slices.DeleteFunc(slices.Clone(s.pods), podstatus.Finished)
}

// numbers are what a step calls those pods: by the index, or else by the place in that order.
func (s *side) numbers() (numbers []int) {
	for i, pod := range s.running() {
		if s.indexed() {
			i = indexOf(pod)
		}
		numbers = append(numbers, i)
	}
	return numbers
}

func (s *side) pod(number int) *corev1.Pod {
	i := slices.Index(s.numbers(), number)
	if i < 0 {
		s.fail("Job %s has no running pod %d.", s.job.Name, number)
	}
	return s.running()[i]
}

func (s *side) readyPods() (n int) {
	for _, pod := range s.running() {
		if podstatus.Condition(pod, corev1.PodReady).Status == corev1.ConditionTrue {
			n++
		}
	}
	return n
}

// quiet is true while no pod is being ended or counted.
func (s *side) quiet() bool {
	uncounted := ptr.Deref(s.job.Status.UncountedTerminatedPods, batchv1.UncountedTerminatedPods{})
	return ptr.Deref(s.job.Status.Terminating, 0) == 0 && len(uncounted.Succeeded)+len(uncounted.Failed) == 0
}

// holdsUncountedFailure is for Kubernetes, which under backoffLimitPerIndex counts a failed pod only once its index has another.
func (s *side) holdsUncountedFailure() bool {
	return s.job.Spec.BackoffLimitPerIndex != nil && slices.ContainsFunc(s.pods, func(pod *corev1.Pod) bool {
		return pod.Status.Phase == corev1.PodFailed && slices.Contains(pod.Finalizers, batchv1.JobTrackingFinalizer)
	})
}

// countsCutShortAsFailed is for Kubernetes, which now and then counts pods that it has itself removed when a success policy was met.
func (s *side) countsCutShortAsFailed(ours view) bool {
	more := s.view().Failed - ours.Failed
	return s.job.Spec.SuccessPolicy != nil && s.has(batchv1.JobComplete) && more > 0 && more <= s.removed.Len()
}

// view is all that is compared.
type view struct {
	Starts []int
	// Running has what each pod is told of its index and its earlier failures.
	Running                          []string
	Active, Ready, Succeeded, Failed int32
	CompletedIndexes, FailedIndexes  string
	Conditions                       []string
	ReadyForKueue                    bool
}

func (s *side) view() view {
	status := s.job.Status
	v := view{
		Starts: slices.Clone(s.starts), Active: status.Active, Ready: ptr.Deref(status.Ready, 0), Succeeded: status.Succeeded, Failed: status.Failed,
		CompletedIndexes: status.CompletedIndexes, FailedIndexes: ptr.Deref(status.FailedIndexes, "none"), ReadyForKueue: !s.ended() && jobreaders.KueuePodsReady(s.job),
	}
	for _, pod := range s.running() {
		const index = batchv1.JobCompletionIndexAnnotation
		hasVariable := slices.ContainsFunc(pod.Spec.Containers[0].Env, func(v corev1.EnvVar) bool { return v.Name == "JOB_COMPLETION_INDEX" })
		v.Running = append(v.Running, fmt.Sprintf("index %q, label %q, hostname %q, variable %t, failures %q, ignored %q, restartPolicy %s, %d restarts",
			pod.Annotations[index], pod.Labels[index], strings.TrimPrefix(pod.Spec.Hostname, s.job.Name), hasVariable,
			pod.Annotations[batchv1.JobIndexFailureCountAnnotation], pod.Annotations[batchv1.JobIndexIgnoredFailureCountAnnotation], pod.Spec.RestartPolicy, restartsOf(pod)))
	}
	for _, c := range status.Conditions {
		v.Conditions = append(v.Conditions, fmt.Sprintf("%s=%s/%s", c.Type, c.Status, c.Reason))
	}
	return v
}

func restartsOf(pod *corev1.Pod) (n int32) {
	for _, status := range podstatus.Containers(pod) {
		n += status.RestartCount
	}
	return n
}

// String has the reason of the last condition, the starts, and the counts that are not 0.
func (v view) String() string {
	words := []string{fmt.Sprint("starts ", v.Starts)}
	if n := len(v.Conditions); n > 0 {
		_, reason, _ := strings.Cut(v.Conditions[n-1], "/")
		words = slices.Insert(words, 0, reason)
	}
	for _, count := range [][2]string{
		{"active", fmt.Sprint(v.Active)},
		{"succeeded", fmt.Sprint(v.Succeeded)},
		{"failed", fmt.Sprint(v.Failed)},
	} {
		if count[1] != "0" {
			words = append(words, count[0]+" "+count[1])
		}
	}
	if v.CompletedIndexes != "" {
		words = append(words, "completedIndexes "+v.CompletedIndexes)
	}
	if v.FailedIndexes != "" && v.FailedIndexes != "none" {
		words = append(words, "failedIndexes "+v.FailedIndexes)
	}
	return strings.Join(words, "; ")
}
