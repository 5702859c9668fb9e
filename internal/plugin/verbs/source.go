package verbs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/fromjob"
)

// runnerName is the container that is the runner unless the spec names another.
const runnerName = "runner"

// source is what the command line says of the engine to run.
type source struct {
	name              string
	image, file, from string
	runnerContainer   string
	keepSchedule      bool
	command           []string
	env               []string
	timeout           time.Duration
}

func (s *source) validate() error {
	given := slices.DeleteFunc([]string{s.image, s.file, s.from}, func(flag string) bool { return flag == "" })
	switch {
	case len(given) != 1:
		return errors.New("say what to run with one of --image IMAGE, -f FILE and --from job/NAME")
	case s.name == "" && s.file == "":
		return errors.New("name the engine: kubectl runengine run NAME")
	case s.name != "" && s.file != "":
		return errors.New("the file names the engine: leave out NAME")
	case len(s.command) > 0 && s.image == "":
		return errors.New("a command goes only with --image")
	case s.runnerContainer != "" && s.from == "":
		return errors.New("--runner-container goes only with --from")
	case s.keepSchedule && s.from == "":
		return errors.New("--keep-schedule goes only with --from")
	case s.file != "" && s.timeout != 0:
		return errors.New("--timeout does not go with -f: set timeoutSeconds in the file")
	case s.timeout < 0:
		return errors.New("--timeout cannot be negative")
	}
	return nil
}

// buildManifest needs the cluster only for a Job that is in it.
func (p *plugin) buildManifest(ctx context.Context, s *source, stdin io.Reader) (manifest, error) {
	if err := s.validate(); err != nil {
		return manifest{}, err
	}
	if s.file != "" {
		m, err := p.readFile(s.file, stdin)
		if err != nil {
			return manifest{}, err
		}
		return m, setEnv(&m.engine.Spec, s.env)
	}
	engine := &v1alpha1.RunEngine{}
	engine.SetGroupVersionKind(engineKind)
	engine.Name, engine.Namespace = s.name, *p.config.Namespace
	m := manifest{engine: engine}
	if s.from == "" {
		container := corev1.Container{Name: runnerName, Image: s.image, Command: s.command}
		engine.Spec.Template = &corev1.PodTemplateSpec{Spec: corev1.PodSpec{Containers: []corev1.Container{container}}}
	} else if err := p.copyJob(ctx, s, stdin, &m); err != nil {
		return manifest{}, err
	}

	if s.timeout > 0 {
		engine.Spec.TimeoutSeconds = fromjob.WholeSeconds(int64(math.Ceil(s.timeout.Seconds())))
	}
	return m, setEnv(&engine.Spec, s.env)
}

// setEnv keeps a variable in its place, since later ones may refer to it.
func setEnv(spec *v1alpha1.RunEngineSpec, pairs []string) error {
	for _, pair := range pairs {
		name, value, ok := strings.Cut(pair, "=")
		if !ok || name == "" {
			return fmt.Errorf("--env takes NAME=VALUE, not %q", pair)
		}
		variable := corev1.EnvVar{Name: name, Value: value}
		if i := slices.IndexFunc(spec.Env, func(other corev1.EnvVar) bool { return other.Name == name }); i >= 0 {
			spec.Env[i] = variable
		} else {
			spec.Env = append(spec.Env, variable)
		}
	}
	return nil
}

func (p *plugin) readFile(path string, stdin io.Reader) (manifest, error) {
	m, err := readPath(path, stdin, manifestOf)
	if err != nil {
		return manifest{}, err
	}
	if m.engine.Name == "" && m.engine.GenerateName == "" {
		return manifest{}, fmt.Errorf("the engine in %s needs metadata.name or metadata.generateName", path)
	}
	m.engine.Namespace, err = p.namespaceOfFile("the engine in "+path, m.engine.Namespace)
	return m, err
}
