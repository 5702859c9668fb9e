package compatibility

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func listManager(t *testing.T, root string) listing {
	t.Helper()
	var facts listing
	addManagerFlags(&facts, buildProgram(t, root, "manager").help(t))
	return facts
}

func listPlugin(t *testing.T, root string) listing {
	t.Helper()
	var facts listing
	addVerb(t, &facts, buildProgram(t, root, "kubectl-runengine"), nil)
	return facts
}

// addVerb lists a verb and those below it. With no words, it starts at the plugin itself.
func addVerb(t *testing.T, facts *listing, plugin program, words []string) {
	t.Helper()
	subject := strings.Join(slices.Concat([]string{"runengine"}, words), " ")
	help := parseVerbHelp(plugin.help(t, words...))
	facts.add(subject, "command", "true")
	facts.add(subject, "alias", help.aliases...)
	addPluginFlags(facts, subject, help.flags)
	for _, verb := range help.verbs {
		addVerb(t, facts, plugin, slices.Concat(words, []string{verb}))
	}
}

// A program is the path of a built executable.
type program string

func buildProgram(t *testing.T, root, name string) program {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	// Without symbols, linking is quicker.
	build := exec.CommandContext(t.Context(), "go", "build", "-C", root, "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./cmd/"+name)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", name, err, output)
	}
	return program(path)
}

// help gives the program an empty home and no other variable, so that it finds no kubeconfig
// and its defaults are the same on every machine.
func (p program) help(t *testing.T, words ...string) string {
	t.Helper()
	home := t.TempDir()
	command := exec.CommandContext(t.Context(), string(p), slices.Concat(words, []string{"--help"})...)
	command.Env = []string{"HOME=" + home}
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return strings.ReplaceAll(string(output), home, "$HOME")
}
