package delivery

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/problem"
	"github.com/runengine/runengine/internal/model/text"
)

const (
	slackType = "application/json; charset=utf-8"
	// maxSlackText is Slack's limit for a text object, in characters.
	maxSlackText = 3000
	// slackPace is the rate that Slack allows a webhook.
	slackPace = time.Second
)

type slackMessage struct {
	// Text is for push notifications. Only names of objects go into it, since Slack parses it.
	Text        string       `json:"text"`
	Mrkdwn      bool         `json:"mrkdwn"`
	UnfurlLinks bool         `json:"unfurl_links"`
	UnfurlMedia bool         `json:"unfurl_media"`
	Blocks      []slackBlock `json:"blocks"`
}

type slackBlock struct {
	Type     string      `json:"type"`
	Text     *slackText  `json:"text,omitempty"`
	Elements []slackText `json:"elements,omitempty"`
}

type slackText struct {
	Type  string `json:"type"`
	Text  string `json:"text"`
	Emoji bool   `json:"emoji"`
}

var slackEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// plainText is the only kind of text in a block: Slack looks for @channel and URLs only in mrkdwn. Escaping
// disarms <!channel> and <url|label>. text.Line counts more for each such character than its escape takes.
func plainText(s string) slackText {
	return slackText{Type: "plain_text", Text: slackEscapes.Replace(text.Line(s, maxSlackText))}
}

func section(content slackText) slackBlock {
	return slackBlock{Type: "section", Text: &content}
}

var headlines = map[v1alpha1.Occasion]string{
	v1alpha1.OccasionFailed:        "failed",
	v1alpha1.OccasionCleanupFailed: "left something behind",
	v1alpha1.OccasionCompleted:     "completed",
	v1alpha1.OccasionRecovered:     "completed, so the engine has recovered",
}

func headlineOfProblem(m message) string {
	switch cause := problem.Cause(m.Reason); {
	case cause.OfSchedule():
		return "the schedule gets no work done"
	case cause.Word() == problem.WordUnrecorded:
		return fmt.Sprintf("run %d has no record", m.Run)
	case cause.Word() == problem.WordStuck && !cause.OutlastsRun(), cause == problem.CleanupStuck:
		return fmt.Sprintf("run %d is stuck", m.Run)
	}
	return "the engine needs a person"
}

func asSlackMessage(m message) slackMessage {
	headline := fmt.Sprintf("%s: run %d %s", m.engine, m.Run, headlines[m.Occasion])
	command := "status " + m.engine.Name
	switch m.Occasion {
	case v1alpha1.OccasionAwaitingApproval:
		headline, command = fmt.Sprintf("%s: request %s awaits approval", m.engine, m.Request), "approve "+m.Request
	case v1alpha1.OccasionRejected:
		headline = fmt.Sprintf("%s: request %s was rejected", m.engine, m.Request)
	case v1alpha1.OccasionStuck:
		headline = fmt.Sprintf("%s: %s", m.engine, headlineOfProblem(m))
	}
	return slackMessage{Text: plainText(headline).Text, Blocks: slices.Concat([]slackBlock{
		section(plainText(headline)),
		section(plainText(fmt.Sprintf("%s: %s", m.Reason, m.Message))),
	}, proposalBlocks(m.Proposal), []slackBlock{
		{Type: "context", Elements: []slackText{
			plainText(fmt.Sprintf("kubectl runengine %s -n %s", command, m.engine.Namespace)),
			plainText(fmt.Sprintf("%s, ID %s", text.Time(m.Time.Time), m.ID)),
		}},
	})}
}
