package verbs

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/apitest"
	"github.com/runengine/runengine/internal/testing/expect"
)

// frozenCluster is an API server that stores freezes. Its manager keeps cluster locks in the namespace "locks".
type frozenCluster struct {
	freezes []v1alpha1.RunFreeze
	engines []v1alpha1.RunEngine
	// forbidden are the resources that may not be listed.
	forbidden []string
	// edited is true if a freeze changes between a list and its deletion.
	edited bool
}

func (s *frozenCluster) answer(r *http.Request) runtime.Object {
	_, inNamespace, _ := strings.Cut(r.URL.Path, "/namespaces/")
	namespace, _, _ := strings.Cut(inNamespace, "/")
	last := path.Base(r.URL.Path)
	switch {
	case r.Method != http.MethodGet:
		return s.write(r, namespace, last)
	case slices.Contains(s.forbidden, last):
		return apitest.Refusal(apierrors.NewForbidden(schema.GroupResource{Resource: last}, "", errors.New("you cannot list them")))
	case last == "deployments":
		manager := appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: "runengine-system"}}
		manager.Spec.Template.Spec.Containers = []corev1.Container{{Args: []string{"--cluster-lock-namespace=locks"}}}
		return &appsv1.DeploymentList{Items: []appsv1.Deployment{manager}}
	case last == "runengines":
		return &v1alpha1.RunEngineList{Items: slices.DeleteFunc(slices.Clone(s.engines), func(e v1alpha1.RunEngine) bool { return namespace != "" && e.Namespace != namespace })}
	case last == "runfreezes":
		return &v1alpha1.RunFreezeList{Items: slices.DeleteFunc(slices.Clone(s.freezes), func(f v1alpha1.RunFreeze) bool { return namespace != "" && f.Namespace != namespace })}
	}
	return &s.freezes[slices.Index(s.names(), namespace+"/"+last)]
}

func (s *frozenCluster) write(r *http.Request, namespace, name string) runtime.Object {
	var sent v1alpha1.RunFreeze
	if r.Method != http.MethodDelete {
		if err := json.NewDecoder(r.Body).Decode(&sent); err != nil {
			return apitest.Refusal(apierrors.NewBadRequest(err.Error()))
		}
		name = sent.Name
	}
	switch i := slices.Index(s.names(), namespace+"/"+name); {
	case r.URL.Query().Has("dryRun"):
	case r.Method == http.MethodDelete && s.edited:
		return apitest.Refusal(apierrors.NewConflict(schema.GroupResource{}, name, io.EOF))
	case r.Method == http.MethodDelete:
		s.freezes = slices.Delete(s.freezes, i, i+1)
	case r.Method == http.MethodPut:
		s.freezes[i] = sent
	case i >= 0:
		return apitest.Refusal(apierrors.NewAlreadyExists(schema.GroupResource{}, name))
	default:
		s.freezes = append(s.freezes, sent)
	}
	return &sent
}

func (s *frozenCluster) names() (names []string) {
	for _, f := range s.freezes {
		names = append(names, f.Namespace+"/"+f.Name)
	}
	return names
}

// expect returns stdout and stderr.
func (s *frozenCluster) expect(t *testing.T, args string, wantCode int, saying ...string) (stdout, stderr string) {
	t.Helper()
	stdout, stderr, code := against(t, s.answer, strings.Split(args, " ")...)
	if code != wantCode {
		t.Errorf("%s exits %d and says %q, want %d", args, code, stderr, wantCode)
	}
	expect.Contains(t, args, stderr, saying...)
	return stdout, stderr
}

func freezeOf(namespace, name string) v1alpha1.RunFreeze {
	return v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Spec: v1alpha1.RunFreezeSpec{Reason: "INC-7"}}
}

func heldBy(f v1alpha1.RunFreeze) v1alpha1.RunEngine {
	return v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "held"}, Status: v1alpha1.RunEngineStatus{
		Run: 1, Phase: v1alpha1.PhaseInitialized, Reason: v1alpha1.ReasonFrozen,
		Freeze: &v1alpha1.FreezeStatus{Holder: &v1alpha1.FreezeHolder{Namespace: f.Namespace, Name: f.Name, Reason: f.Spec.Reason}},
	}}
}

func runningIn(namespace, name string) v1alpha1.RunEngine {
	return v1alpha1.RunEngine{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Status: v1alpha1.RunEngineStatus{
		Run: 1, Attempt: 1, Phase: v1alpha1.PhaseRunning, PodName: "pod", Attempts: []v1alpha1.Attempt{{Number: 1, PodName: "pod", PodUID: "pod"}},
	}}
}

func TestFreezeStoresNothingOnBadInput(t *testing.T) {
	for flags, want := range map[string]string{
		"--for 1h":                                         "give a --reason",
		"--reason \t":                                      "give a --reason",
		"--reason x --for 0":                               "--for takes a time above 0",
		"--reason x --for 6":                               `invalid argument "6" for "--for"`,
		"--reason x --until=":                              "--until takes a time with its zone",
		"--reason x --until 2999-01-15T08:00:00":           "--until takes a time with its zone",
		"--reason x --until 2020-01-15T08:00:00Z":          "has passed",
		"--reason x --for 1h --until 2999-01-15T08:00:00Z": "--for or --until, not both",
		"--reason x -l tier==a=b":                          "--selector is not valid",
		"--reason x -l size>1":                             "--selector is not one for a freeze",
		"--reason x --selector=":                           "--selector is empty",
	} {
		s := &frozenCluster{}
		s.expect(t, "freeze "+flags, 125, want)
		expect.Equal(t, "the freezes after "+flags, s.names(), nil)
	}
}

func TestTheSameFreezeAgainOnlyMovesItsEnd(t *testing.T) {
	s := &frozenCluster{}
	s.expect(t, "freeze --reason INC-7 --dry-run", 0, "dry run")
	expect.Equal(t, "the freezes after a dry run", s.names(), nil)
	s.expect(t, "freeze --reason INC-7", 0, "until it is lifted")
	s.expect(t, "freeze --reason INC-7 --until 2999-01-15T09:00:00+01:00", 0, "until 2999-01-15T08:00:00Z")
	expect.Equal(t, "freezes", len(s.freezes), 1)
	expect.Equal(t, "the year of its end", s.freezes[0].Spec.Until.Year(), 2999)
	s.expect(t, "freeze --reason INC-7 -l tier!=test", 0, "with tier notin (test)")
	expect.Equal(t, "freezes after another wish", len(s.freezes), 2)
}

func TestFreezeRemovesOnlyThePluginsOwnThatHaveLongEnded(t *testing.T) {
	s := &frozenCluster{freezes: []v1alpha1.RunFreeze{freezeOf("shop", "from-git")}}
	s.expect(t, "freeze --reason old", 0)
	s.expect(t, "freeze --reason lasting", 0)
	yesterday := new(metav1.NewTime(time.Now().AddDate(0, 0, -1)))
	s.freezes[0].Spec.Until, s.freezes[1].Spec.Until = yesterday, yesterday
	kept := slices.Delete(s.names(), 1, 2)
	s.expect(t, "freeze --reason lasting", 0)
	expect.Equal(t, "the freezes", s.names(), kept)
}

func TestFreezeNamesTheRunsThatItComesTooLateFor(t *testing.T) {
	engines := []v1alpha1.RunEngine{runningIn("bank", "audit"), runningIn("shop", "failover"), runningIn("shop", "import"), heldBy(freezeOf("shop", "earlier"))}
	for flags, want := range map[string][]string{
		"--except failover,typo": {"1 run had started before it: shop/import. To end one: kubectl runengine ", "stop import -n shop", "these names now: typo."},
		"-l tier=prod":           {"No engine has those labels now."},
		"-A":                     {"Freeze locks/inc-7-", "It is for all namespaces.", "3 runs had started"},
		"-n locks":               {"Freeze locks/inc-7-", "It is for all namespaces.", "3 runs had started"},
	} {
		(&frozenCluster{engines: engines}).expect(t, "freeze --reason INC-7 "+flags, 0, want...)
	}
	(&frozenCluster{forbidden: []string{"deployments"}}).expect(t, "freeze --reason INC-7 -A", 125, "name that with -n in place of -A")
}

func TestThawLiftsOnlyWhatIsMeant(t *testing.T) {
	weekend, ended := freezeOf("shop", "weekend"), freezeOf("shop", "ended")
	weekend.Spec.Window = &v1alpha1.FreezeWindow{Cron: "@daily", DurationSeconds: 86400}
	ended.Spec.Until = new(metav1.Unix(1, 0))
	for args, tc := range map[string]struct {
		code   int
		saying string
		lifted []string
	}{
		"thaw":                 {125, "several freezes are in force in namespace shop: a, b", nil},
		"thaw a typo":          {125, "there is no freeze typo in namespace shop", nil},
		"thaw a --all":         {125, "not both", nil},
		"thaw --all --dry-run": {0, "Freeze shop/b would be lifted", nil},
		"thaw rf/a":            {0, "Warning: Freeze shop/b holds new runs", []string{"shop/a"}},
		"thaw weekend":         {0, "Warning: Freeze locks/everywhere holds new runs", []string{"shop/weekend"}},
		"thaw --all":           {0, "To lift it, and all its later windows: ", []string{"shop/a", "shop/b"}},
		"thaw -A":              {0, "Warning: Freeze shop/a holds new runs", []string{"locks/everywhere"}},
		"thaw -n bank":         {0, "There is no freeze to lift in namespace bank.", nil},
	} {
		s := &frozenCluster{freezes: []v1alpha1.RunFreeze{freezeOf("shop", "a"), freezeOf("shop", "b"), weekend, ended, freezeOf("locks", "everywhere")}}
		kept := slices.DeleteFunc(s.names(), func(name string) bool { return slices.Contains(tc.lifted, name) })
		s.expect(t, args, tc.code, tc.saying)
		expect.Equal(t, "the freezes after "+args, s.names(), kept)
	}
	(&frozenCluster{freezes: []v1alpha1.RunFreeze{freezeOf("shop", "a")}, edited: true}).expect(t, "thaw", 125, "has changed meanwhile, and stays")
}

func TestFreezeWithAnExceptionWarnsOfTheFreezesThatLackIt(t *testing.T) {
	s := &frozenCluster{freezes: []v1alpha1.RunFreeze{freezeOf("shop", "earlier")}}
	s.expect(t, "freeze --reason INC-7 --except failover", 0, "not for other freezes", "thaw earlier -n shop")
}

func TestThawDoesNotWarnOfTheFreezeThatAStaleStatusNames(t *testing.T) {
	lifted := freezeOf("shop", "a")
	_, stderr := (&frozenCluster{freezes: []v1alpha1.RunFreeze{lifted}, engines: []v1alpha1.RunEngine{heldBy(lifted)}}).expect(t, "thaw", 0)
	expect.Equal(t, "what thaw says", stderr, "This deletes freeze shop/a.\nThat lets 1 held run go on at once: shop/held.\nFreeze shop/a is lifted.\n")
}

func TestWhoMayNotListFreezesLearnsOfThemFromTheHeldRuns(t *testing.T) {
	holder := freezeOf("locks", "everywhere")
	s := &frozenCluster{
		freezes: []v1alpha1.RunFreeze{holder}, engines: []v1alpha1.RunEngine{heldBy(holder), runningIn("shop", "import")},
		forbidden: []string{"runfreezes", "deployments"},
	}
	stdout, _ := s.expect(t, "list --held", 0, `Freeze locks/everywhere holds new runs until it is lifted, for the reason "INC-7".`)
	if !strings.Contains(stdout, "held") || strings.Contains(stdout, "import") {
		t.Errorf("list --held prints:\n%s", stdout)
	}
	s.expect(t, "thaw", 125, "a permission is missing")
}

func TestListHeldTellsOfAFreezeForAllNamespacesBeforeItHoldsARun(t *testing.T) {
	s := &frozenCluster{freezes: []v1alpha1.RunFreeze{freezeOf("locks", "everywhere")}}
	s.expect(t, "list --held", 0, "Freeze locks/everywhere holds", "No run in namespace shop is held.")
	s.expect(t, "list --held --problems", 125, "held")
}

func TestAFreezesReasonStaysText(t *testing.T) {
	s := &frozenCluster{}
	for _, args := range []string{"freeze --reason one\x1b[2J\ntwo", "list --held"} {
		if _, stderr := s.expect(t, args, 0, `[2J two"`); strings.Contains(stderr, "\x1b") {
			t.Errorf("%q says %q", args, stderr)
		}
	}
}
