//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/creack/pty"
	corev1 "k8s.io/api/core/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

// userOfRole returns the flag for a user who has one of the shipped roles.
func (ns *namespace) userOfRole(name, role string) string {
	ns.t.Helper()
	ns.bindUser(name, "--clusterrole="+role, "get", "runrequests")
	return "--as=" + name
}

// asked starts the plugin with a terminal for its input, and returns once it has asked.
func (ns *namespace) asked(args ...string) (answer func(line string) *invocation) {
	ns.t.Helper()
	keyboard, terminal, err := pty.Open()
	ns.must(err)
	ns.t.Cleanup(func() {
		keyboard.Close()
		terminal.Close()
	})
	i := ns.preparePlugin(args...)
	i.command.Stdin = terminal
	i.start().shows("[y/N]")
	return func(line string) *invocation {
		_, err := keyboard.WriteString(line + "\n")
		ns.must(err)
		return i
	}
}

func TestApproveIsForWhatItHasShown(t *testing.T) {
	ns := parallel(t)
	// The manager's cache does not keep a template of this size, and its digest must be the plugin's all the same.
	template := &corev1.PodTemplate{ObjectMeta: named("shared"), Template: *ns.echoer("").Build().Spec.Template}
	template.Template.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "LONG", Value: strings.Repeat("x", 20<<10)}}
	ns.create(template)
	ns.submit(ns.echoer("drop").TemplateRef("shared").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Approval = &v1alpha1.ApprovalSpec{Count: new(int32(2))} }))
	alice, bob, carol := ns.userOfRole("alice", "edit"), ns.userOfRole("bob", "runengine-approver"), ns.userOfRole("carol", "runengine-approver")
	start := ns.plugin("start", "drop", "-p", "TEXT=orders\x1b[2J", "--name", "asked", "--reason", "INC-204", alice).shows("0 of 2 approvals")
	expect.Contains(t, "status", ns.plugin("status", "drop").exits(0), "ApprovalNeeded", "approve asked")

	ns.plugin("approve", "asked", "--yes", alice).exits(125, "someone else must approve")
	shown := ns.plugin("approve", "rq/asked", bob).exits(125, "add --yes")
	expect.Contains(t, "what is shown", shown, `"alice"`, `"INC-204"`, `TEXT="orders\x1b[2J"`, `CODE="0" (default)`, "image: "+busyboxImage, strings.Repeat("x", 20<<10))
	ns.asked("approve", "asked", bob)("").exits(125, "nothing was approved")
	ns.asked("approve", "asked", bob)("y").exits(0, "1 of 2 approvals")

	answer := ns.asked("approve", "asked", carol)
	ns.edit(template, func() { template.Template.Spec.Containers[0].Env[0].Name = "OTHER" })
	answer("y").exits(125, "was edited while you read")
	start.shows("That of bob is void")

	bobs, carols := ns.plugin("approve", "asked", "--yes", "--comment", "still fine", bob), ns.plugin("approve", "asked", "--yes", carol)
	expect.Contains(t, "what is shown", bobs.exits(0), "(void, because")
	carols.exits(0)
	expect.Equal(t, "the log", start.exits(0), "orders\x1b[2J\n")
	expect.Contains(t, "status", ns.plugin("status", "drop").exits(0), "asked by alice", `Approved by bob: "still fine"`, "Approved by carol")
	ns.plugin("reject", "asked", bob).exits(125, "run 1")
}

func TestRejectEndsTheRequestAndItsStart(t *testing.T) {
	ns := parallel(t)
	engine := ns.submit(ns.engine("drop").Spec(func(spec *v1alpha1.RunEngineSpec) { spec.Approval = &v1alpha1.ApprovalSpec{} }))
	alice, bob, eve := ns.userOfRole("alice", "runengine-starter"), ns.userOfRole("bob", "runengine-approver"), ns.userOfRole("eve", "edit")
	start := ns.plugin("start", "drop", "--name", "asked", alice).shows("AwaitingApproval")
	completions, err := execute(ns.ctx, "kubectl", "__complete", "runengine", "reject", "--namespace", ns.name, "")
	ns.must(err)
	expect.Equal(t, "completion", completions, "asked\n:4\n")

	ns.plugin("approve", "asked", "--yes", eve).exits(125, "takes the verb approve")
	ns.plugin("reject", "asked", "--comment", "not today", bob).exits(0, "will not run")
	start.exits(125, "(Denied)", "bob rejected the request: not today")
	ns.plugin("approve", "asked", "--yes", bob).exits(125, "was rejected")
	ns.plugin("approve", "absent", bob).exits(125, "there is no request absent")
	ns.wantRunnersEver(engine, 0)
}
