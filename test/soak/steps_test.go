//go:build e2e

package soak

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/enginetest"
	"github.com/runengine/runengine/internal/testing/expect"
)

const (
	// The file has a line "ENGINE RUN STEP NOTE BACKUP" for each start and end. BACKUP is the output that the pod was given, or 0.
	stepsPrologue = `note() { echo "$RUNENGINE_NAME $RUNENGINE_RUN ${RUNENGINE_STEP:-teardown} $1 ${RUNENGINE_OUTPUT_BACKUP:-0}" >>/volume/steps; }
note start
`
	// Each step gives the number of its run as an output.
	stepWork = stepsPrologue + `sleep 0.5
[ "$RUNENGINE_RUN $RUNENGINE_STEP" = "1 $FAILING" ] && { note failure; exit 1; }
echo "runengine: output $RUNENGINE_STEP=$RUNENGINE_RUN" >>/dev/termination-log
note success`
)

// Only the first survives a teardown.
var stepNames = []string{"backup", "migrate", "verify"}

// stepsAccount is the API's side of the story of an engine with steps.
type stepsAccount struct {
	teardown bool
	// passed has, for each run, how many steps its status called Passed in the end.
	passed []int
}

// useSteps has runs with steps fail or be stopped, and be continued, one after the other, for as long as the faults last.
func (s *soak) useSteps(ctx, busy context.Context) (err error) {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace + "-steps"}}
	if err := s.Create(ctx, namespace); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Delete(ctx, namespace)) }()
	random := rand.New(rand.NewPCG(*seed, users+1))
	for i := 0; i == 0 || busy.Err() == nil; i++ {
		if err := s.useEngineWithSteps(ctx, random, namespace.Name, fmt.Sprint("steps-", i)); err != nil {
			return err
		}
	}
	return nil
}

func (s *soak) engineWithSteps(random *rand.Rand, namespace, name, failing string) *v1alpha1.RunEngine {
	engine := enginetest.Engine(name).Namespace(namespace).Image("busybox:1.36").Command("sh", "-c").Env("FAILING", failing).
		RunID(pick(random, "", "v1")).Pod(s.mountVolume).Build()
	for i, step := range stepNames {
		engine.Spec.Steps = append(engine.Spec.Steps, v1alpha1.Step{Name: step, Args: []string{stepWork}, SurvivesTeardown: i == 0})
	}
	if random.IntN(3) > 0 {
		engine.Spec.Cleanup.Teardown = &v1alpha1.Teardown{Command: []string{"sh", "-c", stepsPrologue}}
	}
	return engine
}

func (s *soak) useEngineWithSteps(ctx context.Context, random *rand.Rand, namespace, name string) error {
	failing := pick(random, "none", "none", "migrate", "verify")
	engine := s.engineWithSteps(random, namespace, name, failing)
	if err := s.Create(ctx, engine); err != nil {
		return err
	}
	if failing == "none" {
		if err := s.stopOnItsWay(ctx, engine, between(random, 0, 8*time.Second)); err != nil {
			return err
		}
	}
	if err := s.awaitEnd(ctx, engine, 1); err != nil {
		return err
	}
	account := stepsAccount{teardown: engine.Spec.Cleanup.Teardown != nil, passed: []int{passedSteps(engine)}}
	if engine.Status.Phase != v1alpha1.PhaseCompleted {
		if err := s.setState(ctx, engine, v1alpha1.EngineStateContinue); err != nil {
			return err
		}
		if err := s.awaitPhase(ctx, engine, 2, v1alpha1.PhaseCompleted); err != nil {
			return err
		}
		account.passed = append(account.passed, passedSteps(engine))
	}
	notes, err := s.Node(ctx, "exec", "grep", "^"+name+" ", s.volume()+"/steps")
	if err := errors.Join(err, judgeSteps(notes, account)); err != nil {
		return fmt.Errorf("%s: %w. The account is %+v, and the notes are\n%s", name, err, account, notes)
	}
	return nil
}

// stopOnItsWay counts the delay from when the first step has started.
func (s *soak) stopOnItsWay(ctx context.Context, engine *v1alpha1.RunEngine, delay time.Duration) error {
	if err := s.poll(ctx, engine.Name+" to start", func() error {
		return errors.Join(s.Get(ctx, client.ObjectKeyFromObject(engine), engine), expect.That(engine.Status.MayHaveStarted, "%s", engine.Status.Message))
	}); err != nil {
		return err
	}
	time.Sleep(delay)
	return s.setState(ctx, engine, stop)
}

func (s *soak) setState(ctx context.Context, engine *v1alpha1.RunEngine, state v1alpha1.EngineState) error {
	return s.Patch(ctx, engine, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"engineState":%q}}`, state)))
}

func passedSteps(engine *v1alpha1.RunEngine) int {
	return len(slices.DeleteFunc(slices.Clone(engine.Status.Steps), func(step v1alpha1.StepStatus) bool { return step.State != v1alpha1.StepPassed }))
}

// stepsRun is one run, as far as its notes have been read.
type stepsRun struct {
	number int
	// next is the place of the step whose turn it is, and backup the run in which the first step has last succeeded.
	next, backup int
	// last is the latest note of a step.
	last     string
	tornDown bool
}

// judgeSteps goes by what the pods have written down. The last run must have completed.
func judgeSteps(notes string, account stepsAccount) error {
	lines, run := slices.Collect(strings.Lines(notes)), stepsRun{}
	for i, passed := range account.passed {
		run.number = i + 1
		for ; len(lines) > 0 && strings.Fields(lines[0])[1] == fmt.Sprint(run.number); lines = lines[1:] {
			if err := run.read(lines[0]); err != nil {
				return err
			}
		}
		switch {
		case passed > run.next:
			return fmt.Errorf("run %d calls %s Passed, which has not succeeded", run.number, stepNames[run.next])
		case account.teardown && run.last != "" && !run.tornDown:
			return fmt.Errorf("run %d had no teardown", run.number)
		case account.teardown:
			passed = min(passed, 1)
		}
		run = stepsRun{next: passed, backup: run.backup}
	}
	if len(lines) > 0 {
		return fmt.Errorf("%q came after the end of its run", lines[0])
	}
	return expect.That(account.passed[len(account.passed)-1] == len(stepNames), "the last run has completed without all its steps")
}

func (r *stepsRun) read(line string) error {
	var (
		engine, step, note string
		number, backup     int
	)
	if _, err := fmt.Sscan(line, &engine, &number, &step, &note, &backup); err != nil {
		return fmt.Errorf("the notes have the line %q", line)
	}
	switch {
	case r.tornDown:
		return fmt.Errorf("in run %d, %s noted %s after the teardown", number, step, note)
	case step == noteTeardown:
		r.tornDown = true
		return nil
	case slices.Index(stepNames, step) != r.next:
		return fmt.Errorf("in run %d, %s ran out of its turn", number, step)
	case note == noteStart && r.last != "" && r.last != "success":
		return fmt.Errorf("in run %d, %s started again after its %s", number, step, r.last)
	case r.next > 0 && backup != r.backup:
		return fmt.Errorf("in run %d, %s was given the backup of run %d", number, step, backup)
	case note == "success" && r.next == 0:
		r.next, r.backup = 1, number
	case note == "success":
		r.next++
	}
	r.last = note
	return nil
}

func TestTheJudgeSeesWhatStepsMustNotDo(t *testing.T) {
	succeeds := func(run int, step string, backup int) string {
		return fmt.Sprintf("e %d %s start %d\ne %[1]d %[2]s success %[3]d\n", run, step, backup)
	}
	backup, migrate, verify := succeeds(1, "backup", 0), succeeds(1, "migrate", 1), succeeds(1, "verify", 1)
	failed, teardown := backup+migrate+"e 1 verify start 1\ne 1 verify failure 1\n", "e 1 teardown start 1\n"
	rest := succeeds(2, "migrate", 1) + succeeds(2, "verify", 1) + "e 2 teardown start 1\n"
	completed, continued, tornDown := stepsAccount{passed: []int{3}}, stepsAccount{passed: []int{2, 3}}, stepsAccount{true, []int{2, 3}}
	for _, tc := range []struct {
		notes   string
		account stepsAccount
		want    string
	}{
		{backup + migrate + verify, completed, "<nil>"},
		{failed + succeeds(2, "verify", 1), continued, "<nil>"},
		{failed + teardown + rest, tornDown, "<nil>"},
		{backup + backup, completed, "backup ran out of its turn"},
		{"e 1 backup start 0\n" + migrate, completed, "migrate ran out of its turn"},
		{"e 1 backup start 0\n" + backup, completed, "backup started again after its start"},
		{backup + migrate, completed, "calls verify Passed"},
		{backup + migrate, stepsAccount{passed: []int{2}}, "completed without all its steps"},
		{backup + succeeds(1, "migrate", 0), completed, "was given the backup of run 0"},
		{failed + rest, continued, "migrate ran out of its turn"},
		{failed + rest, tornDown, "run 1 had no teardown"},
		{failed + teardown + teardown, tornDown, "teardown noted start after the teardown"},
		{backup + teardown + migrate, tornDown, "migrate noted start after the teardown"},
		{failed + teardown + succeeds(2, "verify", 1), tornDown, "verify ran out of its turn"},
		{failed + succeeds(2, "verify", 1) + teardown, continued, "came after the end of its run"},
	} {
		expect.Contains(t, tc.notes, fmt.Sprint(judgeSteps(tc.notes, tc.account)), tc.want)
	}
}
