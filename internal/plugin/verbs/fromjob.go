package verbs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/fromjob"
)

const (
	kindJob     = "Job"
	kindCronJob = "CronJob"
)

var jobKinds = map[string]string{"job": kindJob, "jobs": kindJob, "cronjob": kindCronJob, "cronjobs": kindCronJob, "cj": kindCronJob}

// original is the Job that --from names.
type original struct {
	job       batchv1.JobTemplateSpec
	namespace string
	// cronJob is nil for a Job.
	cronJob *batchv1.CronJob
	// besides is what came with it, and is left out.
	besides fromjob.Differences
}

func originalOfJob(job *batchv1.Job) original {
	return original{job: batchv1.JobTemplateSpec{ObjectMeta: job.ObjectMeta, Spec: job.Spec}, namespace: job.Namespace}
}

func originalOfCronJob(cronJob *batchv1.CronJob) original {
	o := original{job: fromjob.JobOf(cronJob), namespace: cronJob.Namespace, cronJob: cronJob}
	if _, misplaced := cronJob.Annotations[v1alpha1.AnnotationSpec]; misplaced {
		o.besides = append(o.besides, fromjob.Difference{Field: "metadata.annotations", Instead: v1alpha1.AnnotationSpec + " counts only in jobTemplate"})
	}
	return o
}

func (p *plugin) copyJob(ctx context.Context, s *source, stdin io.Reader, m *manifest) error {
	engine := m.engine
	var o original
	var err error
	from := s.from
	kind, name := jobReference(from)
	if kind != "" {
		o, err = p.getJob(ctx, kind, name)
	} else {
		o, err = readPath(from, stdin, originalIn)
	}
	if kind == "" && errors.Is(err, os.ErrNotExist) {
		err = fmt.Errorf("--from takes job/NAME, cronjob/NAME, a file or -, and there is no file %q", from)
	} else if kind == "" && err == nil {
		engine.Namespace, err = p.namespaceOfFile("the Job in "+from, o.namespace)
	}
	if err != nil {
		return err
	}
	spec, differences, err := fromjob.Copy(o.job, s.runnerContainer)
	if err != nil {
		return err
	}
	var ofSchedule fromjob.Differences
	switch {
	case s.keepSchedule && o.cronJob == nil:
		err = errors.New("--keep-schedule needs a CronJob, and a Job has no schedule")
	case s.keepSchedule:
		ofSchedule, err = fromjob.KeepSchedule(o.cronJob.Spec, &spec)
	case o.cronJob != nil:
		ofSchedule = fromjob.OfCronJob(o.cronJob.Spec)
	}
	if err != nil {
		return err
	}
	engine.Spec = spec
	fromjob.JoinSeries(engine, o.job)
	for _, difference := range slices.Concat(ofSchedule, o.besides, differences) {
		p.console.Warn("Not carried over: " + difference.String() + ".")
	}
	if s.keepSchedule {
		m.cronJob = o.cronJob
		// Until the CronJob is suspended, both would fire.
		spec.Schedule.Suspend = true
		if spec.Schedule.TimeZone == "" {
			p.console.Note("The schedule is in UTC. A CronJob with no timeZone goes by the clock of its controller manager.")
		}
	}
	if from == "-" {
		from = "the Job"
	}
	if limit := *spec.Retry.Limit; limit > 0 {
		p.console.Note(fmt.Sprintf("retry.limit is %d, as in %s, so failed work is started again.", limit, from))
	}
	return nil
}

// jobReference returns no kind for a file. A folder may well be named jobs.
func jobReference(from string) (kind, name string) {
	kind, name, _ = strings.Cut(from, "/")
	_, err := os.Stat(from)
	if isManifest := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(from))); name == "" || strings.Contains(name, "/") || isManifest && err == nil {
		return "", ""
	}
	return jobKinds[strings.TrimSuffix(strings.ToLower(kind), ".batch")], name
}

func (p *plugin) getJob(ctx context.Context, kind, name string) (original, error) {
	c, err := p.connect("")
	if err != nil {
		return original{}, err
	}
	if kind == kindCronJob {
		cronJob, err := c.Batch.CronJobs(c.Namespace).Get(ctx, name, metav1.GetOptions{})
		return originalOfCronJob(cronJob), err
	}
	job, err := c.Batch.Jobs(c.Namespace).Get(ctx, name, metav1.GetOptions{})
	return originalOfJob(job), err
}

// originalIn takes exactly one Job or CronJob.
func originalIn(documents []document) (original, error) {
	var jobs []document
	var jobNames, others []string
	for _, doc := range documents {
		if name := doc.Kind + " " + doc.Metadata.Name; doc.Kind == kindJob || doc.Kind == kindCronJob {
			jobs, jobNames = append(jobs, doc), append(jobNames, name)
		} else {
			others = append(others, name)
		}
	}
	switch {
	case len(jobs) == 0:
		return original{}, fmt.Errorf("it holds no Job or CronJob, only %s. For a RunEngine, use -f", strings.Join(others, ", "))
	case len(jobs) > 1:
		return original{}, fmt.Errorf("it holds %s, and --from copies one: leave the others out", strings.Join(jobNames, ", "))
	}
	o, err := decodeOriginal(jobs[0])
	if len(others) > 0 {
		o.besides = append(o.besides, fromjob.Difference{Field: strings.Join(others, ", "), Instead: "only the Job is taken from the file"})
	}
	return o, err
}

func decodeOriginal(doc document) (o original, _ error) {
	if doc.APIVersion != batchv1.SchemeGroupVersion.String() {
		return o, fmt.Errorf("its %s has apiVersion %q, not %s", doc.Kind, doc.APIVersion, batchv1.SchemeGroupVersion)
	}
	var err error
	if doc.Kind == kindCronJob {
		var cronJob batchv1.CronJob
		err = decodeStrictly(doc.raw, &cronJob)
		o = originalOfCronJob(&cronJob)
	} else {
		var job batchv1.Job
		err = decodeStrictly(doc.raw, &job)
		o = originalOfJob(&job)
	}
	if err != nil {
		return o, err
	}
	if len(o.job.Spec.Template.Spec.Containers) == 0 {
		return o, fmt.Errorf("its %s has no container", doc.Kind)
	}
	return o, nil
}
