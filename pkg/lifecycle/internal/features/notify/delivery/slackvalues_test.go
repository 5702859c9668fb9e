package delivery

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/notification"
	"github.com/runengine/runengine/internal/testing/expect"
)

func approvalOf(values ...notification.Value) notification.News {
	n := failure("a", "ops")
	n.Occasion, n.Request, n.Proposal = v1alpha1.OccasionAwaitingApproval, "x7", &notification.Proposal{Values: values}
	return n
}

// proposalInSlack leaves out the texts that every message has.
func proposalInSlack(t *testing.T, n notification.News) []string {
	t.Helper()
	_, body, err := encode(sinks.Slack, message{News: n, engine: backupKey})
	expect.NoError(t, err)
	push, shown := slackTexts(t, body)
	expect.Equal(t, "the text that Slack parses", push, "shop/backup: request x7 awaits approval")
	return shown[2 : len(shown)-2]
}

func TestValuesReachSlackAsTextOnALineEach(t *testing.T) {
	n := approvalOf(
		notification.Value{Name: "TEXT", Text: unruly}, notification.Value{Name: "EMPTY"},
		notification.Value{Name: "FORGED", Text: "a  b\"\nDRY=\"true\u202e"}, notification.Value{Name: "DRY", Text: "false", IsDefault: true})
	n.Proposal.Continues = true
	expect.Equal(t, "the proposal", proposalInSlack(t, n), []string{
		"It continues the last run, and skips what has succeeded in that.",
		"TEXT=" + strconv.Quote(unruly) + "\n" + `EMPTY=""` + "\n" + `FORGED="a  b\"\nDRY=\"true\u202e"` + "\n" + `DRY="false" (default)`,
	})
	expect.Equal(t, "a proposal with no values", proposalInSlack(t, approvalOf()), []string{})
}

func TestTheLongestValuesFitSlackAndSayWhereTheyAreCut(t *testing.T) {
	for character, kept := range map[string]int{"a": 300, "語": 300, "&": 60, "\U000e0001": 30} {
		value := notification.Value{Name: strings.Repeat("N", 63), Text: strings.Repeat(character, 4096), IsDefault: true}
		shown := strings.Join(proposalInSlack(t, approvalOf(slices.Repeat([]notification.Value{value}, 32)...)), "\n")
		row := value.Name + "=" + strconv.Quote(strings.Repeat(character, kept)) + "… (cut after " + strconv.Itoa(kept) + " of 4096 characters) (default)\n"
		expect.Equal(t, "the proposal", shown, strings.Repeat(row, 32)+"The command below shows every value whole before it asks you.")
	}
}

func TestEachTryHasTheValuesAsTheyAreThen(t *testing.T) {
	r := newReceiver(t, status(503))
	b := newBench(t, r.sink("ops")).start().owe(approvalOf(notification.Value{Name: "DRY", Text: "true"}))
	for range 2 {
		expect.Contains(t, "a try", next(t, "a try", r.got).body, `"parameters":{"DRY":"true"}`)
	}
	b.owe(approvalOf(notification.Value{Name: "DRY", Text: "false"}))
	expect.Eventually(t, "a try with the edited default", func() error {
		body := next(t, "a try", r.got).body
		return expect.That(strings.Contains(body, `"parameters":{"DRY":"false"}`), "got %s", body)
	})
}
