package page

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/runengine/runengine/internal/model/text"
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
	// Remark names the runs that are left out.
	Remark string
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
	value float64
	text  string
}

// plotsOf takes the runs newest first. It needs two figures to make a plot.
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
			durations = append(durations, sample{plotted, took.Seconds(), took.String()})
		}
		if run.Summary == nil {
			continue
		}
		for name, output := range run.Summary.Status.Outputs {
			outputs[name] = append(outputs[name], sample{plottedRun: plotted, text: output})
		}
	}
	if len(durations) > 1 {
		plots = append(plots, plotOf("Duration", durations))
	}
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		if p, isPlot := plotOfOutput(name, outputs[name]); isPlot {
			plots = append(plots, p)
		}
	}
	return plots
}

// plotOfOutput has only a remark if its figures have no unit in common. It reports false for an output that is text.
func plotOfOutput(name string, samples []sample) (p plot, _ bool) {
	texts := make([]string, len(samples))
	for i, s := range samples {
		texts[i] = s.text
	}
	values := readFigures(texts)
	var read []sample
	var left []string
	for i, s := range samples {
		if values[i] == nil {
			left = append(left, fmt.Sprintf("run %s (%s)", s.label, text.Line(s.text, 20)))
		} else {
			s.value = *values[i]
			read = append(read, s)
		}
	}
	switch {
	case len(read) > 1:
		p = plotOf(name, read)
	case len(slices.DeleteFunc(slices.Clone(texts), func(t string) bool { return !figure.MatchString(strings.TrimSpace(t)) })) > 1:
		p = plot{Title: name, Latest: text.Line(texts[len(texts)-1], 40)}
	default:
		return p, false
	}
	p.Remark = text.OnlyIf(len(left) > 0, "Not plotted, as no number or in another unit: "+text.List(left, 3)+".")
	return p, true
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
