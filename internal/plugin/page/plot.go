package page

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/runengine/runengine/internal/plugin/describe"
)

// The plotted area, within the viewBox in runs.html.
const (
	plotLeft, plotWidth = 8.0, 304.0
	plotTop, plotHeight = 8.0, 84.0
)

// plot is one figure from run to run, oldest first, on a scale that includes 0.
type plot struct {
	Title, Latest, Range, Line string
	FirstRun, LastRun          string
	Points                     []point
}

type point struct {
	X, Y, Label string
	Tone        tone
}

// plottedRun has its place along the plot.
type plottedRun struct {
	run   describe.ListedRun
	label string
	place int32
}

// sample is one run's figure.
type sample struct {
	plottedRun
	value      float64
	unit, text string
}

// plotsOf takes the runs newest first. It needs two to make a plot, and leaves out those in another unit than the latest.
func plotsOf(runs []describe.ListedRun) (plots []plot) {
	var durations []sample
	outputs := map[string][]sample{}
	severalEngines := slices.ContainsFunc(runs, func(run describe.ListedRun) bool { return run.OfOtherEngine })
	for i, run := range slices.Backward(runs) {
		plotted := plottedRun{run, nameOfRun(runs, i).Label, run.Run}
		if severalEngines {
			plotted.place = int32(len(runs) - i)
		}
		if run.StartTime != nil && run.FinishTime != nil {
			took := run.FinishTime.Sub(run.StartTime.Time)
			durations = append(durations, sample{plotted, took.Seconds(), "s", took.String()})
		}
		if run.Summary == nil {
			continue
		}
		for name, output := range run.Summary.Status.Outputs {
			if value, unit, ok := parseFigure(output); ok {
				outputs[name] = append(outputs[name], sample{plotted, value, unit, output})
			}
		}
	}
	add := func(title string, samples []sample) {
		if alike := slices.DeleteFunc(slices.Clone(samples), func(s sample) bool { return s.unit != samples[len(samples)-1].unit }); len(alike) > 1 {
			plots = append(plots, plotOf(title, alike))
		}
	}
	add("Duration", durations)
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		add(name, outputs[name])
	}
	return plots
}

var figure = regexp.MustCompile(`^([-+]?\d*\.?\d+(?:[eE][-+]?\d+)?) ?([%a-zA-Z/]{0,8})$`)

// parseFigure reads a number with or without a unit. Durations such as 950ms and 1.2s all become seconds.
func parseFigure(output string) (value float64, unit string, ok bool) {
	output = strings.TrimSpace(output)
	if duration, err := time.ParseDuration(output); err == nil && strings.Trim(output, "+-0") != "" {
		return duration.Seconds(), "s", true
	}
	match := figure.FindStringSubmatch(output)
	if match == nil {
		return 0, "", false
	}
	// The difference of two figures must stay finite.
	value, err := strconv.ParseFloat(match[1], 64)
	return value, match[2], err == nil && math.Abs(value) < math.MaxFloat64/2
}

func plotOf(title string, samples []sample) plot {
	byValue := func(a, b sample) int { return cmp.Compare(a.value, b.value) }
	lowest, highest, latest := slices.MinFunc(samples, byValue), slices.MaxFunc(samples, byValue), samples[len(samples)-1]
	p := plot{Title: title, Latest: latest.text, Range: lowest.text + " to " + highest.text, FirstRun: samples[0].label, LastRun: latest.label}
	floor := min(lowest.value, 0)
	span := max(max(highest.value, 0)-floor, math.SmallestNonzeroFloat64)
	for _, s := range samples {
		x := fmt.Sprintf("%.1f", plotLeft+plotWidth*float64(s.place-samples[0].place)/float64(latest.place-samples[0].place))
		y := fmt.Sprintf("%.1f", plotTop+plotHeight*(1-(s.value-floor)/span))
		p.Points = append(p.Points, point{x, y, fmt.Sprintf("Run %s, %s: %s", s.label, s.run.Phase, s.text), phaseBadge(s.run.Phase).Tone})
		p.Line += x + "," + y + " "
	}
	return p
}
