package tools

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/tool"
)

var bare = Container{LookupEnv: func(string) (string, bool) { return "", false }}

// judge reads words as check does. Those of a guard begin with "guard".
func judge(words string) (*command, error) {
	e := entry{Step: "step", Args: strings.Fields(words)}
	if rest, isGuard := strings.CutPrefix(words, "guard "); isGuard {
		e = entry{Guard: "guard", Args: strings.Fields(rest)}
	}
	return e.parse(tool.Env{Namespace: "shop"}, bare.variablesOfLaterPods())
}

func TestGoodCommandsAreAccepted(t *testing.T) {
	for _, words := range []string{
		"scale deployment/cart --to 0 --for 5m",
		"scale sts/db --to=1 -n other",
		"scale ReplicaSets.apps/web --to $(RUNENGINE_VALUE)",
		"scale deployment/$(RUNENGINE_OUTPUT_NAME) --to $(RUNENGINE_OUTPUT_N) -n $(RUNENGINE_OUTPUT_NS)",
		"delete-pods -l app=cart --percent 50 --evict --every 10s --for 1m --recover-within 0",
		"delete-pods -l tenant=$(RUNENGINE_VALUE)",
		"isolate -l app=cart,tier!=db --direction egress",
		"isolate -l $(RUNENGINE_OUTPUT_SELECTOR)",
		"guard watch-http http://checkout/healthz --failures 3",
		"guard watch-ready -l app=cart --min 50%",
		"watch-prometheus $(RUNENGINE_OUTPUT_URL) --query up --above -1 --below $(RUNENGINE_OUTPUT_LIMIT)",
	} {
		if _, err := judge(words); err != nil {
			t.Errorf("%s: %v", words, err)
		}
	}
}

func TestBadCommandsAreRefused(t *testing.T) {
	for words, want := range map[string]string{
		"":                       "name a tool: delete-pods, scale,",
		"scael":                  `unknown tool "scael": the tools are delete-pods, scale,`,
		"undo":                   `unknown tool "undo"`,
		"$(RUNENGINE_OUTPUT_IT)": "unknown tool",

		"scale --to 0":                                       "KIND/NAME is required",
		"scale deployment/cart":                              "--to is required",
		"scale cart --to 0":                                  "want deployment/NAME",
		"scale daemonset/logs --to 0":                        "want deployment/NAME",
		"scale deployment/../secrets --to 0":                 "want deployment/NAME",
		"scale deployment/cart --to -1":                      "at least 0",
		"scale deployment/cart --to 0 --for 5":               "such as 30s",
		"scale deployment/cart --to 0 --for 0s":              "above zero",
		"scale deployment/cart --to 0 --namespace=":          "want the name of a namespace",
		"scale deployment/$(APP) --to 0":                     "the variable APP is not set",
		"scale deployment/$(RUNENGINE_OUTPUT_NAME) --to one": `--to "one"`,
		"scale deployment/$(RUNENGINE_VALUE) --to 0":         "the teardown would not know what $(RUNENGINE_VALUE) was",
		"guard scale deployment/cart --to 0":                 "cannot be a guard",

		"delete-pods":                               "--selector is required",
		"delete-pods --selector=":                   "would match every pod",
		"delete-pods -l a=b=c":                      "want a selector",
		"delete-pods -l a=b -l c=d":                 "given twice",
		"delete-pods cart -l a=b":                   `unexpected argument "cart"`,
		"delete-pods -l a=b --count 0":              "at least 1",
		"delete-pods -l a=b --percent 101":          "from 1 to 100",
		"delete-pods -l a=b --count 1 --percent 10": "not both",
		"delete-pods -l a=b --every 1s":             "--every needs --for",
		"delete-pods -l a=b --for 1m":               "--for needs --every",
		"delete-pods -l a=b --evict-within 1m":      "--evict-within needs --evict",
		"delete-pods -l a=b --grace-period 0":       "at least 1",

		"isolate":                              "--selector is required",
		"isolate -l size>1":                    "cannot select by size>1",
		"isolate -l a=b --direction out":       "want ingress, egress or both",
		"isolate -l a=b -n $(RUNENGINE_VALUE)": "the teardown would not know",

		"watch-http":                                 "URL is required",
		"watch-http checkout/healthz":                "begins with http://",
		"watch-http http://$(HOST)/healthz":          "the variable HOST is not set",
		"watch-http http://a --status 99":            "from 200 to 599",
		"watch-http http://a -H nocolon":             "want one line",
		"watch-http http://a --failures 3":           "--failures needs --for",
		"watch-http http://a --for 1m --within 1m":   "not both",
		"guard watch-http http://a --for 1m":         "are for steps",
		"guard watch-http http://a --dry-run":        "would exit at once",
		"guard watch-http --help":                    "would exit at once",
		"watch-ready":                                "KIND/NAME or --selector is required",
		"watch-ready deployment/cart -l a=b":         "not both",
		"watch-ready deployment/cart --min 0":        "at least 1",
		"watch-ready deployment/cart --min 0%":       "from 1 to 100",
		"watch-prometheus http://a --below 1":        "--query is required",
		"watch-prometheus http://a --query up":       "--above or --below is required",
		"watch-prometheus http://a --below NaN":      "want a number",
		"watch-prometheus --above 2 --below 1 a://b": "begins with http://",

		"watch-prometheus http://a --query up --above 2 --below 1": "no value is above 2 and below 1",
	} {
		_, err := judge(words)
		expect.Contains(t, words, fmt.Sprint(err), want)
	}
}

func TestEachRoleHasTheRightsThatItsToolAsksForAndNoOther(t *testing.T) {
	asked := map[string]bool{}
	for _, words := range []string{
		"delete-pods -l a=b", "delete-pods -l a=b --evict", "isolate -l a=b",
		"scale deploy/a --to 0", "scale sts/a --to 0", "scale rs/a --to 0",
		"watch-ready deploy/a", "watch-ready sts/a", "watch-ready rs/a", "watch-ready -l a=b",
		"watch-http http://a", "watch-prometheus http://a --query up --above 0",
	} {
		c, err := judge(words)
		expect.NoError(t, err)
		for _, right := range c.Rights() {
			asked[path.Join(tool.Role(c.tool.Name), right.Verb, right.Resource.Group, right.Resource.Resource, right.Subresource)] = true
		}
	}

	manifests, err := os.ReadFile("../../config/rbac/tools.yaml")
	expect.NoError(t, err)
	var granted []string
	for manifest := range strings.SplitSeq(string(manifests), "\n---\n") {
		var role rbacv1.ClusterRole
		expect.NoError(t, yaml.UnmarshalStrict([]byte(manifest), &role))
		expect.Equal(t, "the labels of "+role.Name+", which could aggregate it", role.Labels, nil)
		for _, rule := range role.Rules {
			for _, resource := range rule.Resources {
				for _, verb := range rule.Verbs {
					granted = append(granted, path.Join(role.Name, verb, strings.Join(rule.APIGroups, ","), resource))
				}
			}
		}
	}
	slices.Sort(granted)
	expect.Equal(t, "rights", granted, slices.Sorted(maps.Keys(asked)))
}

func TestTheReferenceHasEveryToolAndFlag(t *testing.T) {
	page, err := os.ReadFile("../../docs/reference/tools.md")
	expect.NoError(t, err)
	for _, definition := range all {
		c, err := judge(definition.Name + " --help")
		if !errors.Is(err, cmdline.ErrHelp) {
			t.Fatalf("%s --help: %v", definition.Name, err)
		}
		parts := []string{"## " + definition.Name + "\n", definition.Name + " " + definition.Usage}
		c.line.VisitAll(func(flag *pflag.Flag) { parts = append(parts, "`--"+flag.Name+"`") })
		for _, part := range parts {
			if !strings.Contains(string(page), part) {
				t.Errorf("the page lacks %q of %s", part, definition.Name)
			}
		}
	}
}
