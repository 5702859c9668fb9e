package delivery

import (
	"encoding/json"
	"html"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/cloudevents/sdk-go/v2/protocol/http"
	"github.com/google/go-cmp/cmp"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/manager/sinks"
	"github.com/runengine/runengine/internal/model/notification"
)

const unruly = `<!channel> @channel @here <@U123> <https://127.0.0.1/a|click> https://127.0.0.1/b *x* &lt; "q" $(X) %s :fire:`

func TestTheCloudEventsSDKReadsWhatIsSent(t *testing.T) {
	failed, approval := failure("a", "ops"), failure("b", "ops")
	failed.Message = unruly
	approval.Occasion, approval.Run, approval.Request, approval.ExitCode = v1alpha1.OccasionAwaitingApproval, 0, "backup-x7", nil
	approval.Proposal = &notification.Proposal{Values: []notification.Value{{Name: "TEXT", Text: unruly}, {Name: "DRY", Text: "true", IsDefault: true}}}
	r := newReceiver(t)
	newBench(t, r.sink("ops")).start().owe(failed, approval)

	const source = "/apis/runengine.dev/namespaces/shop/runengines/backup"
	const engine = `"namespace":"shop","engine":"backup","engineUID":"uid-backup","reason":"RunnerFailed"`
	quoted, _ := json.Marshal(unruly)
	for _, want := range []struct{ attributes, data string }{
		{"1.0 a dev.runengine.Failed " + source + " runs/7", `{"occasion":"Failed",` + engine + `,"run":7,"exitCode":3,"message":` + string(quoted) + `}`},
		{"1.0 b dev.runengine.AwaitingApproval " + source + " runrequests/backup-x7", `{"occasion":"AwaitingApproval",` + engine + `,"request":"backup-x7","message":"It exited 3.",` +
			`"continue":false,"parameters":{"DRY":"true","TEXT":` + string(quoted) + `}}`},
	} {
		event, err := http.NewEventFromHTTPRequest(next(t, "an event", r.got).Request)
		if err != nil || event.Validate() != nil {
			t.Fatalf("got %v and %v", event, err)
		}
		if got := strings.Join([]string{event.SpecVersion(), event.ID(), event.Type(), event.Source(), event.Subject()}, " "); got != want.attributes || !event.Time().Equal(failed.Time.Time) {
			t.Errorf("got %s at %s, want %s", got, event.Time(), want.attributes)
		}
		var got, wanted map[string]json.RawMessage
		if event.DataAs(&got) != nil || json.Unmarshal([]byte(want.data), &wanted) != nil || !cmp.Equal(got, wanted) {
			t.Errorf("got %s, want %s", event.Data(), want.data)
		}
	}
}

// control is what Slack's reference calls control characters, where they are not escaped.
var control = regexp.MustCompile(`[<>&]`)

// slackTexts checks a message against Slack's rules, and returns what a reader sees.
func slackTexts(t *testing.T, body []byte) (push string, shown []string) {
	t.Helper()
	var sent slackMessage
	if err := json.Unmarshal(body, &sent); err != nil || !strings.Contains(string(body), `"mrkdwn":false,"unfurl_links":false,"unfurl_media":false`) {
		t.Fatalf("got %s and %v", body, err)
	}
	for _, block := range sent.Blocks {
		objects := block.Elements
		if block.Text != nil {
			objects = append(objects, *block.Text)
		}
		for _, object := range objects {
			unescaped := control.MatchString(strings.NewReplacer("&amp;", "", "&lt;", "", "&gt;", "").Replace(object.Text))
			if n := utf8.RuneCountInString(object.Text); n < 1 || n > 3000 || object.Type != "plain_text" || object.Emoji || unescaped {
				t.Errorf("Slack would refuse or interpret %+v", object)
			}
			shown = append(shown, html.UnescapeString(object.Text))
		}
	}
	return sent.Text, shown
}

func TestARunnersTextReachesSlackAsTextAndPingsNobody(t *testing.T) {
	t.Parallel()
	r, n := newReceiver(t), failure("a", "ops")
	sink := r.sink("ops")
	sink.Format, n.Message = sinks.Slack, unruly
	newBench(t, sink).start().owe(n, failure("b", "ops"))

	first := next(t, "a message", r.got)
	push, shown := slackTexts(t, []byte(first.body))
	want := []string{"shop/backup: run 7 failed", "RunnerFailed: " + unruly, "kubectl runengine status backup -n shop", n.Time.UTC().Format(time.RFC3339) + ", ID a"}
	if diff := cmp.Diff(want, shown); diff != "" || push != want[0] || first.Header.Get("Content-Type") != "application/json; charset=utf-8" {
		t.Errorf("the push text is %q, and the headers %v\n%s", push, first.Header, diff)
	}
	if gap := next(t, "a message", r.got).at.Sub(first.at); gap < time.Second {
		t.Errorf("the next message came after %s", gap)
	}
}

func TestEveryOccasionFitsSlacksLimits(t *testing.T) {
	for occasion, want := range map[v1alpha1.Occasion]string{
		v1alpha1.OccasionFailed: "run 7 failed", v1alpha1.OccasionCleanupFailed: "run 7 left something", v1alpha1.OccasionStuck: "run 7 is stuck",
		v1alpha1.OccasionCompleted: "run 7 completed", v1alpha1.OccasionRecovered: "recovered", v1alpha1.OccasionAwaitingApproval: "kubectl runengine approve x7 -n shop",
	} {
		for _, text := range []string{"", strings.Repeat("&", 5000), strings.Repeat("語", 5000)} {
			m := message{News: failure("a"), engine: backupKey}
			m.Occasion, m.Request, m.Message = occasion, "x7", text
			_, body, err := encode(sinks.Slack, m)
			if _, shown := slackTexts(t, body); err != nil || !strings.Contains(strings.Join(shown, "\n"), want) {
				t.Errorf("%s: got %.100q and %v, want %q", occasion, shown, err, want)
			}
		}
	}
}
