package verbs

import (
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/apitest"
	et "github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// debugCluster is an archive that takes a pod, which never starts.
type debugCluster struct {
	archive
	cronJob  *batchv1.CronJob
	template *corev1.PodTemplate
	// denied are verbs or subresources of pods.
	denied               []string
	createErr, deleteErr *apierrors.StatusError
	status               corev1.PodStatus

	pod *corev1.Pod
	// writes are the methods of those to pods.
	writes []string
}

func decodeBody[T runtime.Object](r *http.Request, into T) T {
	body, _ := io.ReadAll(r.Body)
	_, _, _ = scheme.Codecs.UniversalDeserializer().Decode(body, nil, into) // The plugin tells of a blank answer.
	return into
}

func (c *debugCluster) answer(r *http.Request) runtime.Object {
	ofPods := strings.Contains(r.URL.Path, "/pods")
	if ofPods && r.Method != http.MethodGet {
		c.writes = append(c.writes, r.Method+r.URL.Query().Get("dryRun"))
	}
	switch {
	case path.Base(r.URL.Path) == "selfsubjectaccessreviews":
		review := decodeBody(r, &authorizationv1.SelfSubjectAccessReview{})
		asked := review.Spec.ResourceAttributes
		review.Status.Allowed = !slices.Contains(c.denied, asked.Verb) && !slices.Contains(c.denied, asked.Subresource)
		return review
	case r.Method == http.MethodPost && c.createErr != nil:
		return apitest.Refusal(c.createErr)
	case r.Method == http.MethodDelete && c.deleteErr != nil:
		return apitest.Refusal(c.deleteErr)
	case r.Method == http.MethodPost:
		c.pod = decodeBody(r, &corev1.Pod{})
		c.pod.UID, c.pod.Status = "pod", c.status
		return c.pod
	case ofPods:
		return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: path.Base(r.URL.Path), UID: "pod"}, Spec: corev1.PodSpec{NodeName: "node"}, Status: c.status}
	case c.cronJob != nil && strings.HasSuffix(r.URL.Path, "/cronjobs/"+c.cronJob.Name):
		return c.cronJob
	case c.template != nil && strings.HasSuffix(r.URL.Path, "/podtemplates/"+c.template.Name):
		return c.template
	case strings.Contains(r.URL.Path, "/apis/batch/") && c.job == nil:
		return apitest.Refusal(apierrors.NewNotFound(schema.GroupResource{}, path.Base(r.URL.Path)))
	}
	return c.archive.answer(r)
}

func templateWith(image string) corev1.PodTemplateSpec {
	return *et.Engine("").Image(image).Build().Spec.Template
}

// newDebugCluster has nightly at run 3, the record of run 2, and run 1 only in the history.
func newDebugCluster() *debugCluster {
	engine := nightly(1)
	engine.Spec.Template, engine.Status.RunID = new(templateWith("of-engine")), "third"
	engine.Status.History = []v1alpha1.PastRun{{Run: 1, RunID: "first"}}
	return &debugCluster{archive: archive{engine: engine, records: []v1alpha1.RunRecord{recordOf(1, 2, func(r *v1alpha1.RunRecord) {
		r.Spec.Engine, r.Spec.Series, r.Spec.RunID, r.Spec.Digest = "nightly", "nightly", "second", "earlier"
		r.Spec.ScheduledTime, r.Spec.Parameters = et.Ago(0), map[string]string{"TEXT": "$(HOME)"}
	})}}}
}

func TestDebugFindsTheRunAndATemplateForIt(t *testing.T) {
	managed := batchv1.JobSpec{ManagedBy: new(v1alpha1.JobManager), Template: templateWith("of-job")}
	named := metav1.ObjectMeta{Name: "nightly"}
	cronJob := &batchv1.CronJob{ObjectMeta: named, Spec: batchv1.CronJobSpec{JobTemplate: batchv1.JobTemplateSpec{Spec: managed}}}
	for name, tc := range map[string]struct {
		change func(*debugCluster)
		args   string
		pod    []string
		says   string
	}{
		"the latest":     {args: "re/nightly", pod: []string{"kind: Pod", "value: third", "image: of-engine", "kind: RunEngine"}, says: "run 3 of nightly"},
		"from a record":  {args: "nightly --run 2", pod: []string{"value: second", "value: $$(HOME)", v1alpha1.EnvScheduledTime}, says: "edited since run 2"},
		"a named record": {args: "rr/" + recordOf(1, 2).Name, pod: []string{"value: second", "image: of-engine"}, says: "edited since run 2"},
		"from history":   {args: "nightly --run 1", pod: []string{"value: first"}, says: "No record of run 1"},
		"never run": {
			change: func(c *debugCluster) { c.engine.Status = v1alpha1.RunEngineStatus{Phase: v1alpha1.PhaseIdle} },
			args:   "nightly", pod: []string{"image: of-engine"}, says: "has had no run",
		},
		"a PodTemplate": {
			change: func(c *debugCluster) {
				c.engine.Spec.Template, c.engine.Spec.PodTemplateRef = nil, &v1alpha1.PodTemplateReference{Name: "shared"}
				c.template = &corev1.PodTemplate{ObjectMeta: metav1.ObjectMeta{Name: "shared"}, Template: templateWith("shared")}
			},
			args: "nightly", pod: []string{"image: shared"},
		},
		"only the Job is left": {
			change: func(c *debugCluster) { c.engine, c.job = nil, &batchv1.Job{ObjectMeta: named, Spec: managed} },
			args:   "nightly", pod: []string{"value: second", "image: of-job", "kind: Job"}, says: "made from Job nightly",
		},
		"only the CronJob is left": {
			change: func(c *debugCluster) { c.engine, c.cronJob = nil, cronJob },
			args:   "nightly", pod: []string{"value: second", "image: of-job", "kind: CronJob"}, says: "made from CronJob nightly",
		},
		"a CronJob before its first tick": {
			change: func(c *debugCluster) { c.engine, c.records, c.cronJob = nil, nil, cronJob },
			args:   "nightly", pod: []string{"image: of-job"}, says: "CronJob nightly, which has had no run",
		},
		"a Job with a stand-in": {
			change: func(c *debugCluster) {
				c.archive = failedJob(v1alpha1.ReasonSeriesUnclean)
				c.job.Spec = managed
			},
			args: "nightly", pod: []string{"image: of-job"}, says: "Job nightly, which has had no run",
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newDebugCluster()
			if tc.change != nil {
				tc.change(c)
			}
			stdout, stderr, code := against(t, c.answer, strings.Fields("debug --dry-run "+tc.args)...)
			expect.Equal(t, "the exit code after "+stderr, code, 0)
			expect.Contains(t, "the pod", stdout, tc.pod...)
			expect.Contains(t, "stderr", stderr, tc.says)
			expect.Equal(t, "the writes", c.writes, nil)
		})
	}
}

func TestDebugsServerDryRunStoresNothing(t *testing.T) {
	c := newDebugCluster()
	stdout, _, code := against(t, c.answer, "debug", "nightly", "--dry-run=server", "-o", "jsonpath={.kind} {.metadata.uid}")
	if code != 0 || stdout != "Pod pod" || !slices.Equal(c.writes, []string{"POSTAll"}) {
		t.Errorf("it exits %d and prints %q after the writes %v", code, stdout, c.writes)
	}
}

func waitingFor(reason, message string) corev1.ContainerStatus {
	return corev1.ContainerStatus{Name: et.RunnerName, Image: "app", State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: reason, Message: message}}}
}

func stuckOn(reason, message string) func(*debugCluster) {
	return func(c *debugCluster) {
		c.status.ContainerStatuses = []corev1.ContainerStatus{waitingFor(reason, message)}
	}
}

func TestDebugThatFailsSaysWhyAndLeavesNoPod(t *testing.T) {
	createAndDelete, quota := []string{"POST", "DELETE"}, apierrors.NewForbidden(corev1.Resource("pods"), "p", errors.New("exceeded quota"))
	for says, tc := range map[string]struct {
		change func(*debugCluster)
		writes []string
	}{
		"you lack these rights in namespace shop: delete pods, create pods/exec.": {change: func(c *debugCluster) { c.denied = []string{"delete", "exec"} }},
		"its record has no template":    {change: func(c *debugCluster) { c.engine = nil }},
		"there is no engine nightly":    {change: func(c *debugCluster) { c.engine, c.records = nil, nil }},
		"exceeded quota":                {func(c *debugCluster) { c.createErr = quota }, []string{"POST"}},
		"the pod could not be created":  {func(c *debugCluster) { c.createErr = apierrors.NewTimeoutError("lost", 0) }, createAndDelete},
		"ErrImagePull: denied. --image": {stuckOn("ErrImagePull", "denied"), createAndDelete},
		`secret "db" not found`:         {stuckOn("CreateContainerConfigError", `secret "db" not found`), createAndDelete},
		"image app has no sh":           {stuckOn("CreateContainerError", "executable file `sh` not found in $PATH"), createAndDelete},
		"cannot start: OutOfcpu: too much": {func(c *debugCluster) {
			c.status = corev1.PodStatus{Phase: corev1.PodFailed, Reason: "OutOfcpu", Message: "too much"}
		}, createAndDelete},
		"--without proxy": {func(c *debugCluster) {
			c.status.InitContainerStatuses = []corev1.ContainerStatus{waitingFor("CrashLoopBackOff", "")}
			c.status.InitContainerStatuses[0].Name = "proxy"
		}, createAndDelete},
		"could not be deleted": {func(c *debugCluster) { c.status.Phase, c.deleteErr = corev1.PodFailed, quota }, createAndDelete},
	} {
		c := newDebugCluster()
		tc.change(c)
		_, stderr, code := against(t, c.answer, "debug", "nightly")
		expect.Equal(t, says+": the exit code", code, 125)
		expect.Contains(t, "stderr", stderr, says)
		expect.Equal(t, says+": the writes", c.writes, tc.writes)
	}
}

func TestDebugGivesUpOnAPodThatOnlyWaits(t *testing.T) {
	c := newDebugCluster()
	_, stderr, code := against(t, c.answer, "debug", "nightly", "--start-timeout=1ms")
	expect.Equal(t, "the exit code", code, 125)
	expect.Contains(t, "stderr", stderr, "has not started within the --start-timeout", "is deleted")
}

func TestDebugRefusesBadFlagsBeforeItCallsTheCluster(t *testing.T) {
	for args, want := range map[string]string{
		"": "name one engine", "a env": "put a command after --", "-- env": "name one engine", "a --run 0": "from 1", "a --worker=": "--worker takes",
		"a --image=": "--image takes", "a --timeout 0": "above 0", "a --with b --without b": "the same container", "a -o yaml": "needs --dry-run",
		"a --dry-run=maybe": "none, client or server", "a -p X": "NAME=VALUE",
	} {
		_, stderr, code := offline(t, "", strings.Fields("debug "+args)...)
		expect.Equal(t, args, code, 125)
		expect.Contains(t, args, stderr, want)
	}
}
