// Package watchhttp is the tool that watches an HTTP address.
package watchhttp

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/endpoint"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/tool"
	"github.com/runengine/runengine/internal/tools/watch"
)

// Tool is the entry for the list.
var Tool = tool.Definition{
	Name:    "watch-http",
	Usage:   "URL [flags]",
	Summary: "Watches that an address answers well.",
	Watches: true,
	Declare: declare,
}

type command struct {
	endpoint *endpoint.Endpoint
	watch    *watch.Watch
	statuses []int
	contains string
}

func declare(line *cmdline.Line, env *tool.Env) tool.Command {
	c := &command{}
	line.Var(cmdline.List(&c.statuses, cmdline.Between(200, 599)), "status", "pass only with this `CODE`; may be repeated (default: any from 200 to 299)")
	line.Var(cmdline.Value(&c.contains, cmdline.Text), "contains", "pass only if the body has this `TEXT`")
	c.endpoint, c.watch = endpoint.Declare(line), watch.Declare(line, env)
	return c
}

func (c *command) Validate(line *cmdline.Line) error {
	return cmp.Or(line.Require(endpoint.Operand), c.watch.Validate(line))
}

func (c *command) Rights() []kube.Right { return nil }

func (c *command) Run(ctx context.Context) error {
	return c.watch.Run(ctx, "GET "+c.endpoint.String(), c.check)
}

// check never quotes the body, since what it says ends up in the engine's status.
func (c *command) check(ctx context.Context) (string, error) {
	answer, err := c.endpoint.Get(ctx, c.endpoint.URL)
	switch {
	case err != nil:
		return "", err
	case !c.accepts(answer.Status):
		return "", errors.New(answer.DescribeStatus())
	case !bytes.Contains(answer.Body, []byte(c.contains)):
		return "", errors.New("the body lacks the text of --contains")
	}
	return answer.DescribeStatus(), nil
}

func (c *command) accepts(status int) bool {
	if len(c.statuses) > 0 {
		return slices.Contains(c.statuses, status)
	}
	return http.StatusOK <= status && status < http.StatusMultipleChoices
}
