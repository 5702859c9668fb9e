package debugpod

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/worklist"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/pkg/runner"
)

var long = strings.Repeat("x", 200)

// failedUpgrade has passed its first step, and failed at the third worker of its second.
func failedUpgrade() Subject {
	values := []string{"acme", "two  spaces", long}
	spec := enginetest.Engine("upgrade").Image("app:2").InitContainer("seed", "app:2").Build().Spec
	spec.Parameters = []v1alpha1.Parameter{{Name: "DRY", Type: v1alpha1.ParameterBoolean, Default: new(v1alpha1.ParameterValue("true"))}, {Name: "LIST"}}
	spec.Steps = []v1alpha1.Step{
		{Name: "backup", Args: []string{"b"}},
		{Name: "migrate", Args: []string{"m"}, Workers: &v1alpha1.WorkersSpec{Values: values}},
		{Name: "verify", Args: []string{"v"}},
	}
	s := Subject{Name: types.NamespacedName{Namespace: "shop", Name: "upgrade"}, Spec: spec, Run: v1alpha1.RunEngineStatus{
		Run: 4, Phase: v1alpha1.PhaseFailed, Step: "migrate", Attempt: 2, Parameters: map[string]string{"DRY": "false", "LIST": "a\nb"},
		Attempts: []v1alpha1.Attempt{{Number: 1, Step: "backup", Image: "app:0"}, {Number: 2, Step: "migrate", Image: "app:1"}},
		Inputs:   v1alpha1.InputDigests{Steps: []v1alpha1.StepInputs{{Name: "backup"}, {Name: "migrate"}, {Name: "verify"}}},
		Steps: []v1alpha1.StepStatus{
			{Name: "backup", State: v1alpha1.StepPassed, Attempts: 1, Outputs: map[string]string{"FILE": "a.sql"}},
			{Name: "migrate", State: v1alpha1.StepFailed, Attempts: 1, Workers: 3, Outputs: map[string]string{"ROWS": "1"}},
			{Name: "verify", State: v1alpha1.StepSkipped},
		},
		Queue: &v1alpha1.QueueStatus{Total: 3, Values: worklist.List{Values: values}.Digest(), Failure: &v1alpha1.WorkerFailure{Worker: 2}},
	}}
	for i, value := range values {
		s.Run.Workers = append(s.Run.Workers, v1alpha1.WorkerStatus{Index: int32(i), Value: describe.ValueAsListed(value)})
	}
	asItRan(&s)
	return s
}

func asItRan(s *Subject) {
	inputs := runner.InputsBesideTemplate(&s.Spec)
	inputs.Template = *s.Spec.Template
	s.Run.Inputs.Run, _ = inputs.Digests()
}

func listing(values ...string) func(*Subject) {
	return func(s *Subject) { s.Spec.Steps[1].Workers.Values = values }
}

func fromConfigMap(err error, values ...string) func(*Subject) {
	return func(s *Subject) {
		s.Spec.Steps[1].Workers = &v1alpha1.WorkersSpec{ValuesFrom: &v1alpha1.ValuesSource{ConfigMapKeyRef: &v1alpha1.ConfigMapKey{Name: "tenants"}}}
		s.ReadValues = func(v1alpha1.ConfigMapKey) ([]string, error) { return values, err }
		asItRan(s)
	}
}

func pulledAs(id string) func(*Subject) {
	return func(s *Subject) {
		s.Logs = []v1alpha1.RecordedLog{{Role: v1alpha1.RoleRunner, Main: true, Step: "migrate", Attempt: 2, ImageID: id}}
	}
}

func repeatingInit(s *Subject) { s.Spec.Retry.RepeatInit = true }

// facts are the shell's variables without their prefix, its image, and the containers beside it.
func facts(plan Plan) map[string]string {
	shell := plan.Pod.Spec.Containers[0]
	all := map[string]string{"image": shell.Image, "beside": strings.Join(plan.Beside, ",")}
	for _, variable := range shell.Env {
		all[strings.TrimPrefix(variable.Name, "RUNENGINE_")] = variable.Value
	}
	return all
}

func TestThePodHasWhatIsKnownOfTheRunAndSaysWhatIsNot(t *testing.T) {
	type changes = []func(*Subject)
	type want = map[string]string
	const edited = "edited since run 4"
	for name, tc := range map[string]struct {
		when     changes
		choice   Choice
		want     want
		warnings []string
	}{
		"what failed":     {want: want{"RUN": "4", "STEP": "migrate", "ATTEMPT": "1", "WORKER": "2", "WORKERS": "3", "VALUE": long, "OUTPUT_FILE": "a.sql", "OUTPUT_ROWS": "", "DRY": "false", "image": "app:1", "beside": ""}},
		"an earlier step": {choice: Choice{Step: "backup"}, want: want{"OUTPUT_FILE": "", "WORKER": "", "image": "app:0"}},
		"a later step":    {choice: Choice{Step: "verify"}, want: want{"OUTPUT_FILE": "a.sql", "OUTPUT_ROWS": "", "image": "app:2"}, warnings: []string{"not kept: migrate."}},
		"a tool's step": {
			when: changes{func(s *Subject) { s.Spec.Steps[0] = v1alpha1.Step{Name: "backup", Tool: v1alpha1.Tool{"scale"}} }, asItRan}, choice: Choice{Step: "backup"},
			want: want{"image": "app:2"}, warnings: []string{"runs a tool"},
		},
		"a worker by value":  {choice: Choice{Worker: "two  spaces"}, want: want{"WORKER": "1", "VALUE": "two  spaces"}},
		"a worker by number": {choice: Choice{Worker: "0"}, want: want{"WORKER": "0", "VALUE": "acme"}},
		"a list in another order": {
			when: changes{listing(long, "acme")}, want: want{"WORKER": "2", "WORKERS": "3", "VALUE": long}, warnings: []string{edited},
		},
		"a value that has left the list": {when: changes{listing("new")}, choice: Choice{Worker: "acme"}, want: want{"VALUE": "acme"}, warnings: []string{edited}},
		"a long one that has": {
			when: changes{listing("a", "b", "c")}, want: want{"WORKER": "2", "VALUE": ""}, warnings: []string{edited, "value of worker 2 is not known"},
		},
		"a ConfigMap as it was": {when: changes{fromConfigMap(nil, "acme", "two  spaces", long)}, want: want{"VALUE": long}},
		"a ConfigMap that cannot be read": {
			when: changes{fromConfigMap(errors.New("no"))}, choice: Choice{Worker: "0"}, want: want{"VALUE": "acme"}, warnings: []string{"ConfigMap tenants: no"},
		},
		"a ConfigMap that may have changed": {
			when: changes{fromConfigMap(nil, "a", "b"), func(s *Subject) { s.Run.Step = "verify" }}, choice: Choice{Step: "migrate", Worker: "b"},
			want: want{"VALUE": "b"}, warnings: []string{"may have changed"},
		},
		"values from a parameter": {
			when: changes{func(s *Subject) {
				s.Spec.Steps[1].Workers = &v1alpha1.WorkersSpec{ValuesFrom: &v1alpha1.ValuesSource{Parameter: "LIST"}}
			}, asItRan},
			choice: Choice{Parameters: map[string]v1alpha1.ParameterValue{"LIST": "c\nd"}}, want: want{"VALUE": "c", "WORKERS": "2", "DRY": "false"},
		},
		"no run yet": {
			when: changes{func(s *Subject) { s.Run, s.Spec.RunID = v1alpha1.RunEngineStatus{}, "v1" }, repeatingInit},
			want: want{"RUN": "0", "RUN_ID": "v1", "STEP": "backup", "DRY": "true", "image": "app:2", "beside": ""}, warnings: []string{"No value is known for LIST."},
		},
		"no record": {
			when: changes{func(s *Subject) { s.Run, s.OnlyInHistory = v1alpha1.RunEngineStatus{Run: 2}, true }},
			want: want{"RUN": "2", "DRY": ""}, warnings: []string{"No record of run 2", "No value is known for DRY, LIST."},
		},
		"an image's digest":       {when: changes{pulledAs("docker.io/library/app@sha256:1")}, want: want{"image": "app:1@sha256:1"}},
		"an image loaded by hand": {when: changes{pulledAs("docker.io/library/import-1@sha256:1")}, want: want{"image": "app:1"}},
		"another image":           {when: changes{pulledAs("app@sha256:1")}, choice: Choice{Debug: runner.Debug{Image: "mine"}}, want: want{"image": "mine"}},
		"repeatInit":              {when: changes{repeatingInit}, want: want{"beside": "seed"}},
		"repeatInit after an edit": {
			when: changes{repeatingInit, func(s *Subject) { s.Spec.Template.Spec.InitContainers[0].Image = "app:3" }}, want: want{"beside": ""}, warnings: []string{edited},
		},
		"a lock": {
			when: changes{repeatingInit, func(s *Subject) { s.Spec.Lock = &v1alpha1.LockSpec{Name: "db"} }}, want: want{"beside": ""}, warnings: []string{"lock db"},
		},
		"a run under way": {
			when: changes{repeatingInit, func(s *Subject) { s.Engine = enginetest.At(1, 5, v1alpha1.PhaseRunning) }}, want: want{"beside": ""}, warnings: []string{"Run 5 is under way"},
		},
		"a claim": {
			when: changes{func(s *Subject) {
				s.Spec.Template.Spec.Volumes = []corev1.Volume{{VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data"}}}}
			}, asItRan},
			warnings: []string{"wait for them: data."},
		},
	} {
		t.Run(name, func(t *testing.T) {
			subject := failedUpgrade()
			for _, change := range tc.when {
				change(&subject)
			}
			plan, err := Make(subject, tc.choice)
			expect.NoError(t, err)
			for fact, value := range tc.want {
				expect.Equal(t, fact, facts(plan)[fact], value)
			}
			said := strings.Join(plan.Warnings, "\n")
			expect.Contains(t, "the warnings", said, tc.warnings...)
			expect.Equal(t, "the number of warnings in "+said, len(plan.Warnings), len(tc.warnings))
		})
	}
}

func TestWhatWouldBeAGuessIsRefused(t *testing.T) {
	for want, tc := range map[string]struct {
		change func(*Subject)
		choice Choice
	}{
		`no step "typo": --step takes one of backup, migrate, verify`: {choice: Choice{Step: "typo"}},
		`no step "migrate": --step takes one of backup`:               {change: func(s *Subject) { s.Spec.Steps = s.Spec.Steps[:1] }},
		"in step backup there are no workers":                         {choice: Choice{Step: "backup", Worker: "0"}},
		"the workers are 0 to 2":                                      {choice: Choice{Worker: "3"}},
		`no worker has the value "typo"`:                              {choice: Choice{Worker: "typo"}},
		`no worker has the value "0"`:                                 {change: listing("7", "8"), choice: Choice{Worker: "0"}},
		`the list has "new" now`:                                      {change: listing("new"), choice: Choice{Worker: "new"}},
		"parameter DRY is a Boolean":                                  {choice: Choice{Parameters: map[string]v1alpha1.ParameterValue{"DRY": "maybe"}}},
		`"TYPO" is unknown: the engine has DRY, LIST`:                 {choice: Choice{Parameters: map[string]v1alpha1.ParameterValue{"TYPO": ""}}},
		"give it with --image":                                        {change: func(s *Subject) { s.Spec.Template.Spec.Containers[0].Image = "" }, choice: Choice{Step: "verify"}},
	} {
		subject := failedUpgrade()
		if tc.change != nil {
			tc.change(&subject)
		}
		_, err := Make(subject, tc.choice)
		expect.Contains(t, "the error", fmt.Sprint(err), want)
	}
}
