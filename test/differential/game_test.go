package differential

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/fromjob"
	"github.com/runengine/runengine/internal/model/indexes"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/internal/testing/jobreaders"
)

var patience = flag.Duration("patience", time.Minute, "how long a controller may take over one step")

// gathering spares the reads for each of the changes that come in a burst.
const gathering = 40 * time.Millisecond

// game is one Job under both controllers. They move in lockstep, so that no race decides anything:
// Kubernetes takes a step and comes to rest, and then the manager must come to the same view.
type game struct {
	t            *testing.T
	theirs, ours *side
	changed      chan struct{}
	story        []string
	// moves and probes count those so far.
	moves, probes int
}

// newGame takes the fields of a Job's spec and of its pod's. Only our Job gets the annotation.
func newGame(t *testing.T, spec, pod, annotation string) *game {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "game-"}}
	expect.NoError(t, admin.Create(t.Context(), namespace))
	g := &game{t: t, changed: make(chan struct{}, 1), story: []string{fmt.Sprintf("spec: {%s}\npod: {%s}", spec, pod)}}
	changes.Store(namespace.Name, g.changed)

	theirs := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: namespace.Name, Name: "theirs"}}
	template := &theirs.Spec.Template.Spec
	template.RestartPolicy, template.Containers = corev1.RestartPolicyNever, []corev1.Container{{Name: "main"}}
	expect.NoError(t, yaml.UnmarshalStrict([]byte("{"+spec+"}"), &theirs.Spec))
	expect.NoError(t, yaml.UnmarshalStrict([]byte("{"+pod+"}"), template))
	for _, containers := range [][]corev1.Container{template.InitContainers, template.Containers} {
		for i := range containers {
			containers[i].Image = "127.0.0.1:1/nope"
		}
	}
	ours := theirs.DeepCopy()
	ours.Name, ours.Spec.ManagedBy = "ours", new(v1alpha1.JobManager)
	if annotation == "" && len(template.InitContainers) > 0 {
		// After an init container's failure the manager counts its backoff by its own clock, not the node's.
		annotation = "retry: {backoffSeconds: 1, maxBackoffSeconds: 1}"
	}
	if annotation != "" {
		ours.Annotations = map[string]string{v1alpha1.AnnotationSpec: annotation}
	}
	g.theirs, g.ours = &side{game: g, job: theirs}, &side{game: g, job: ours}
	g.play(step{name: "create", do: func(s *side) { s.must(admin.Create(t.Context(), s.job)) }})
	return g
}

func (g *game) fail(format string, args ...any) {
	g.t.Helper()
	engine, _ := g.engine()
	status, _ := yaml.Marshal(engine.Status) // It has just been decoded.
	g.t.Fatalf("%s\n\n%s\n\nThe engine's status:\n%s", fmt.Sprintf(format, args...), strings.Join(g.story, "\n"), status)
}

// await asks again after each change, until nothing is missing.
func (g *game) await(missing func() string) {
	g.t.Helper()
	deadline := time.After(*patience)
	for what := missing(); what != ""; what = missing() {
		select {
		case <-g.changed:
			<-time.After(gathering)
			select {
			case <-g.changed:
			default:
			}
		case <-time.After(time.Second): // A watch may have ended.
		case <-deadline:
			g.fail("%s", what)
		}
	}
}

func (g *game) play(s step) {
	g.t.Helper()
	g.moves++
	g.story = append(g.story, s.name)
	g.theirs.take(s)
	want := g.restTheirs()
	g.story[len(g.story)-1] += "  ->  " + want.String()
	want = withListedDifferences(want, g.theirs)
	if s.differs != nil {
		s.differs(&want)
	}
	g.ours.take(s)
	g.await(func() string {
		g.ours.serve()
		got := g.ours.view()
		if g.theirs.holdsUncountedFailure() || g.theirs.countsCutShortAsFailed(got) {
			want.Failed = got.Failed
		}
		if diff := cmp.Diff(want, got); diff != "" {
			return "The manager differs from Kubernetes (-want +got):\n" + diff
		}
		return g.oursUnrest()
	})
	g.checkReaders(len(g.ours.running()) > 0)
	if s.then != nil && !g.over() {
		g.play(*s.then)
	}
}

func (g *game) over() bool {
	return g.theirs.ended()
}

// withListedDifferences is what the manager must show, given what Kubernetes does. The other
// differences are a matter of time, and so are over when both have come to rest.
func withListedDifferences(v view, theirs *side) view {
	// Without completions any success is the Job's, so until the cleanup it shows as a ready pod.
	if theirs.job.Spec.Completions == nil && !theirs.ended() {
		v.Active, v.Ready, v.Succeeded = v.Active+v.Succeeded, v.Ready+v.Succeeded, 0
	}
	// Scripts would take a failed Job with no failed pod for a success.
	if theirs.has(batchv1.JobFailed) {
		v.Failed = max(v.Failed, 1)
	}
	// If its cache is behind, Kubernetes also lists indexes that it has itself cut short at the Job's end.
	if theirs.ended() && theirs.job.Status.FailedIndexes != nil {
		v.FailedIndexes = indexes.Parse(v.FailedIndexes).Without(theirs.removed).String()
	}
	return v
}

// restTheirs waits until the Job controller has looked at all that there is, and done nothing.
func (g *game) restTheirs() (v view) {
	s, probed := g.theirs, false
	g.await(func() string {
		s.serve()
		if ptr.Deref(s.job.Status.Terminating, 0) == probeMark {
			return "The Job controller does not look at its Job."
		}
		before := v
		v = s.view()
		// Its status shows that its cache has the pods as they are.
		current := s.quiet() && int(v.Active) == len(v.Running) && int(v.Ready) == s.readyPods()
		overdue := ptr.Deref(s.job.Spec.ActiveDeadlineSeconds, 0) == 1 && !*s.job.Spec.Suspend
		if current && (s.ended() || probed && !overdue && cmp.Equal(before, v)) {
			return ""
		}
		probed = !s.ended() && !overdue && g.probe() && current
		return fmt.Sprintf("The Job controller does not come to rest: %s, with %+v", v, s.job.Status)
	})
	return v
}

// probeMark is a count that no game has.
const probeMark = 999

// probe has the Job controller prove a pass, as it has no observedGeneration: it must put a count right. An edit of the
// spec spares the second for which it gathers other changes. The result is false if the Job has changed meanwhile.
func (g *game) probe() bool {
	s := g.theirs
	job := s.job.DeepCopy()
	job.Status.Terminating = new(int32(probeMark))
	err := admin.Status().Update(g.t.Context(), job)
	if apierrors.IsConflict(err) {
		return false
	}
	s.must(err)
	g.probes++
	s.edit(fmt.Sprint("ttlSecondsAfterFinished: ", 1_000_000+g.probes))
	return true
}

func (g *game) engine() (engine v1alpha1.RunEngine, found bool) {
	err := admin.Get(g.t.Context(), client.ObjectKeyFromObject(g.ours.job), &engine)
	expect.NoError(g.t, client.IgnoreNotFound(err))
	return engine, err == nil
}

// oursUnrest is empty once the engine has answered all edits, even those that change nothing yet.
func (g *game) oursUnrest() string {
	job := g.ours.job
	if !g.ours.quiet() {
		return "The manager's pods do not come to rest."
	}
	if g.ours.ended() || *job.Spec.Suspend {
		return ""
	}
	engine, found := g.engine()
	if !found {
		return "The Job has no engine."
	}
	edited := engine.Spec.DeepCopy()
	expect.NoError(g.t, fromjob.FollowEdits(batchv1.JobTemplateSpec{ObjectMeta: job.ObjectMeta, Spec: job.Spec}, edited))
	if !equality.Semantic.DeepEqual(*edited, engine.Spec) || engine.Status.ObservedGeneration != engine.Generation {
		return "An edit has not reached the engine."
	}
	return ""
}

func (g *game) checkReaders(atWork bool) {
	if mistakes := jobreaders.Mistakes(g.ours.job, atWork); len(mistakes) > 0 {
		g.fail("%s: %+v", strings.Join(mistakes, "; "), g.ours.job.Status)
	}
}
