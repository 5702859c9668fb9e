package differential

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

var (
	games = flag.Uint64("games", 6, "how many random Jobs to play")
	seed  = flag.Uint64("seed", 1, "the first Job's seed, or 0 for a random one")
)

func TestRandomJobsGoAsUnderKubernetes(t *testing.T) {
	t.Parallel()
	first := *seed
	if first == 0 {
		first = rand.Uint64N(1 << 40)
	}
	for i := range *games {
		t.Run(fmt.Sprint("seed ", first+i), func(t *testing.T) {
			t.Parallel()
			d := &dice{Rand: rand.New(rand.NewPCG(first+i, 0))}
			spec, pod := d.job()
			g := newGame(t, spec, pod, "")
			for moves := 2 + d.IntN(9); moves > 0 && !g.over(); moves-- {
				g.play(d.step(g.theirs))
			}
			for !g.over() {
				g.play(towardsTheEnd(g.theirs))
			}
			t.Log(strings.Join(g.story, "\n"))
		})
	}
}

// dice draw a Job, and then each step from those that fit the Job as it is.
type dice struct {
	*rand.Rand
	// fewest is the least completions that the Job's other fields allow.
	fewest int
}

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d *dice, items ...T) T { return items[d.IntN(len(items))] }

// job returns the fields of its spec and of its pod's.
func (d *dice) job() (string, string) {
	var spec, pod []string
	maybe := func(fields *[]string, oneIn int, field string) bool {
		chosen := d.oneIn(oneIn)
		if chosen {
			*fields = append(*fields, field)
		}
		return chosen
	}
	completions, parallelism := 1+d.IntN(5), pick(d, 0, 1, 2, 2, 2, 3, 3, 4)
	inPlace := maybe(&pod, 5, "restartPolicy: OnFailure")
	perIndex := false
	switch pick(d, "one pod", "no completions", "a count", "indexes", "indexes", "indexes") {
	case "no completions":
		spec = append(spec, fmt.Sprint("parallelism: ", parallelism))
	case "a count":
		spec = append(spec, fmt.Sprintf("completions: %d, parallelism: %d", completions, parallelism))
	case "indexes":
		spec = append(spec, fmt.Sprintf("completionMode: Indexed, completions: %d, parallelism: %d", completions, parallelism))
		perIndex = !inPlace && maybe(&spec, 2, fmt.Sprint("backoffLimitPerIndex: ", d.IntN(3)))
		if most := d.IntN(min(completions, 2) + 1); perIndex && maybe(&spec, 2, fmt.Sprint("maxFailedIndexes: ", most)) {
			d.fewest = most
		}
		if d.oneIn(4) {
			spec = append(spec, d.successPolicy(completions))
		}
	}
	if !perIndex || d.oneIn(4) {
		spec = append(spec, fmt.Sprint("backoffLimit: ", pick(d, 0, 1, 2, 3, 4, 6)))
	}
	if inPlace || !maybe(&spec, 2, d.failurePolicy(perIndex)) {
		maybe(&spec, 2, "podReplacementPolicy: "+pick(d, "Failed", "TerminatingOrFailed"))
	}
	maybe(&spec, 8, "suspend: true")
	maybe(&spec, 4, "activeDeadlineSeconds: 100000")
	maybe(&pod, 4, "activeDeadlineSeconds: 500")
	maybe(&pod, 4, "containers: [{name: main}, {name: second}]")
	maybe(&pod, 3, "initContainers: "+pick(d, "[{name: fetch}]", "[{name: fetch}, {name: proxy, restartPolicy: Always}]"))
	return strings.Join(spec, ", "), strings.Join(pod, ", ")
}

func (d *dice) successPolicy(completions int) string {
	last := d.IntN(completions)
	count, span := 1+d.IntN(last+1), pick(d, fmt.Sprint(last), fmt.Sprint("0-", last))
	if last == 0 {
		span = "0"
	}
	d.fewest = max(d.fewest, last+1)
	rules := []string{fmt.Sprintf("{succeededCount: %d}", count), fmt.Sprintf("{succeededIndexes: %q}", span), fmt.Sprintf("{succeededIndexes: %q, succeededCount: 1}", span)}
	return "successPolicy: {rules: [" + pick(d, rules[0], rules[1], rules[2], rules[1]+", "+rules[0]) + "]}"
}

func (d *dice) failurePolicy(perIndex bool) string {
	actions := []string{"Ignore", "Ignore", "Count", "FailJob"}
	if perIndex {
		actions = append(actions, "FailIndex", "FailIndex")
	}
	var rules []string
	for range 1 + d.IntN(3) {
		rules = append(rules, fmt.Sprintf("{action: %s, %s}", pick(d, actions...), pick(d,
			"onExitCodes: {operator: In, values: [42]}", "onExitCodes: {operator: In, values: [2, 143]}", "onExitCodes: {operator: NotIn, values: [1, 143]}",
			"onExitCodes: {containerName: main, operator: In, values: [1, 42]}", "onExitCodes: {containerName: main, operator: NotIn, values: [1]}",
			`onPodConditions: [{type: DisruptionTarget, status: "True"}]`, `onPodConditions: [{type: ConfigIssue, status: "True"}]`)))
	}
	return "podFailurePolicy: {rules: [" + strings.Join(rules, ", ") + "]}"
}

func (d *dice) step(s *side) step {
	if len(s.running()) > 0 && !d.oneIn(3) {
		return d.podStep(s)
	}
	spec := s.job.Spec
	steps := []step{edit("parallelism: %d", d.IntN(5)), edit("parallelism: %d", 1+d.IntN(3)), edit("backoffLimit: %d", d.IntN(5))}
	if *spec.Suspend {
		steps = append(steps, resume, resume, resume)
	} else {
		steps = append(steps, suspend, suspend, pick(d, expire, edit("activeDeadlineSeconds: 200000")))
	}
	if s.indexed() {
		steps = append(steps, resize(max(d.fewest, d.IntN(6))), resize(max(d.fewest, 1+d.IntN(5))))
	}
	if most := ptr.Deref(spec.MaxFailedIndexes, 0); most > 0 {
		steps = append(steps, edit("maxFailedIndexes: %d", most-1))
	}
	return pick(d, steps...)
}

func (d *dice) podStep(s *side) step {
	pod, template := pick(d, s.numbers()...), s.job.Spec.Template.Spec
	steps := []step{succeed(pod), succeed(pod), succeed(pod), pressure(pod)}
	// Whether Kubernetes counts that pod is a race between its exit and the next pass.
	if lastOfADoneQueue := s.job.Spec.Completions == nil && s.job.Status.Succeeded > 0 && len(s.running()) == 1; !lastOfADoneQueue {
		steps = append(steps, pick(d, evict(pod, terminated), evict(pod, 1), deletePod(pod)))
	}
	if template.ActiveDeadlineSeconds != nil {
		steps = append(steps, overrun(pod))
	}
	if len(template.InitContainers) > 1 {
		steps = append(steps, restart(pod, "proxy"))
	}
	if template.RestartPolicy == corev1.RestartPolicyOnFailure {
		return pick(d, append(steps, slices.Repeat([]step{restart(pod, pick(d, template.Containers...).Name)}, 3)...)...)
	}
	code := func() int32 { return pick[int32](d, 1, 2, 42) }
	steps = append(steps, exit(pod, code()), exit(pod, code(), 0), exit(pod, pick(d, 0, code()), code()), failWithCondition(pod, "ConfigIssue"))
	if len(template.InitContainers) > 0 {
		steps = append(steps, exit(pod, pick(d, 0, code())).andTheNextFailsInInit(code()))
	}
	return pick(d, steps...)
}

func towardsTheEnd(s *side) step {
	switch {
	case *s.job.Spec.Suspend:
		return resume
	case len(s.running()) == 0:
		return edit("parallelism: %d", *s.job.Spec.Parallelism+2)
	}
	return succeed(s.numbers()[0])
}
