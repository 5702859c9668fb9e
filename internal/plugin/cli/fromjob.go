package cli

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
	"sigs.k8s.io/json"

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

// copyOptions are the flags of run that say which Job to copy, and how.
type copyOptions struct {
	from, runnerContainer string
	keepSchedule          bool
}

func (p *plugin) copyJob(ctx context.Context, s copyOptions, stdin io.Reader, m *manifest) error {
	engine := m.engine
	var o original
	var err error
	from := s.from
	kind, name := jobReference(from)
	if kind != "" {
		o, err = p.getJob(ctx, kind, name)
	} else if o, err = readJobFile(from, stdin); err == nil {
		engine.Namespace, err = p.namespaceOfFile("the Job in "+from, o.namespace)
	}
	if err != nil {
		return err
	}
	spec, differences, err := fromjob.Copy(o.job, s.runnerContainer)
	if err != nil {
		return err
	}
	ofSchedule, err := o.applySchedule(s.keepSchedule, &spec)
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
		p.console.noteZone(spec.Schedule)
	}
	if from == "-" {
		from = "the Job"
	}
	if limit := *spec.Retry.Limit; limit > 0 {
		p.console.Note(fmt.Sprintf("retry.limit is %d, as in %s, so failed work is started again.", limit, from))
	}
	return nil
}

// applySchedule returns what the engine does otherwise than the CronJob, if there is one.
func (o original) applySchedule(keep bool, spec *v1alpha1.RunEngineSpec) (fromjob.Differences, error) {
	switch {
	case keep && o.cronJob == nil:
		return nil, errors.New("--keep-schedule needs a CronJob, and a Job has no schedule")
	case keep:
		return fromjob.KeepSchedule(o.cronJob.Spec, spec)
	case o.cronJob != nil:
		return fromjob.OfCronJob(o.cronJob.Spec), nil
	}
	return nil, nil
}

func (c *console) noteZone(kept *v1alpha1.ScheduleSpec) {
	if kept.TimeZone == "" {
		c.Note("The schedule is in UTC. A CronJob with no timeZone goes by the clock of its controller manager.")
	}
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
		if err != nil {
			return original{}, err
		}
		return originalOfCronJob(cronJob), nil
	}
	job, err := c.Batch.Jobs(c.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return original{}, err
	}
	return originalOfJob(job), nil
}

func readJobFile(path string, stdin io.Reader) (original, error) {
	o, err := readPath(path, stdin, readOriginal)
	if errors.Is(err, os.ErrNotExist) {
		return o, fmt.Errorf("--from takes job/NAME, cronjob/NAME, a file or -, and there is no file %q", path)
	}
	return o, err
}

// readOriginal reads a stream that has exactly one Job or CronJob.
func readOriginal(r io.Reader) (original, error) {
	documents, err := readDocuments(r)
	if err != nil {
		return original{}, err
	}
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
	case len(documents) == 0:
		return original{}, errors.New("it holds no object")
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
	var unknownFields []error
	var err error
	if doc.Kind == kindCronJob {
		var cronJob batchv1.CronJob
		unknownFields, err = json.UnmarshalStrict(doc.raw, &cronJob)
		o = originalOfCronJob(&cronJob)
	} else {
		var job batchv1.Job
		unknownFields, err = json.UnmarshalStrict(doc.raw, &job)
		o = originalOfJob(&job)
	}
	if err := errors.Join(append(unknownFields, err)...); err != nil {
		return o, err
	}
	if len(o.job.Spec.Template.Spec.Containers) == 0 {
		return o, fmt.Errorf("its %s has no container", doc.Kind)
	}
	return o, nil
}
