// Package watchprometheus is the tool that watches the result of a Prometheus query.
package watchprometheus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/runengine/runengine/internal/tools/cmdline"
	"github.com/runengine/runengine/internal/tools/endpoint"
	"github.com/runengine/runengine/internal/tools/kube"
	"github.com/runengine/runengine/internal/tools/tool"
	"github.com/runengine/runengine/internal/tools/watch"
)

// Tool is the entry for the list.
var Tool = tool.Definition{
	Name:    "watch-prometheus",
	Usage:   "URL --query QUERY (--above NUMBER | --below NUMBER) [flags]",
	Summary: "Watches that every value of a Prometheus query stays within bounds.",
	Watches: true,
	Declare: declare,
}

type command struct {
	endpoint     *endpoint.Endpoint
	watch        *watch.Watch
	query        string
	above, below *float64
}

func declare(line *cmdline.Line, env *tool.Env) tool.Command {
	c := &command{}
	line.Var(cmdline.Value(&c.query, cmdline.Text), "query", "evaluate this `QUERY` in PromQL")
	line.Var(cmdline.Value(&c.above, parseBound), "above", "pass only if every value is above this `NUMBER`")
	line.Var(cmdline.Value(&c.below, parseBound), "below", "pass only if every value is below this `NUMBER`")
	c.endpoint, c.watch = endpoint.Declare(line), watch.Declare(line, env)
	return c
}

func parseBound(word string) (*float64, error) {
	bound, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(bound) || math.IsInf(bound, 0) {
		return nil, errors.New("want a number such as 0.05")
	}
	return &bound, nil
}

func (c *command) Validate(line *cmdline.Line) error {
	if c.above != nil && c.below != nil && *c.above >= *c.below {
		return fmt.Errorf("no value is above %g and below %g", *c.above, *c.below)
	}
	return cmp.Or(line.Require(endpoint.Operand), line.Require("query"), line.Require("above", "below"), c.watch.Validate(line))
}

func (c *command) Rights() []kube.Right { return nil }

func (c *command) Run(ctx context.Context) error {
	return c.watch.Run(ctx, "the query to "+c.endpoint.String(), c.check)
}

func (c *command) check(ctx context.Context) (string, error) {
	samples, err := query(ctx, c.endpoint, c.query)
	if err != nil {
		return "", err
	}
	if len(samples) == 0 {
		return "", fmt.Errorf("%w: it has no data", tool.ErrNoMatch)
	}
	for _, s := range samples {
		switch {
		case math.IsNaN(s.value):
			return "", fmt.Errorf("the value is NaN%s", s.of())
		case c.above != nil && s.value <= *c.above:
			return "", fmt.Errorf("the value %g is not above %g%s", s.value, *c.above, s.of())
		case c.below != nil && s.value >= *c.below:
			return "", fmt.Errorf("the value %g is not below %g%s", s.value, *c.below, s.of())
		}
	}
	if len(samples) > 1 {
		return fmt.Sprintf("all %d values are within bounds", len(samples)), nil
	}
	return fmt.Sprintf("the value is %g", samples[0].value), nil
}
