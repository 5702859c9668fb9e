package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// figure is a row of the table.
type figure string

const (
	burstRate           figure = "Burst of 1,000 (as shipped, 300): runs a second"
	sustainedRate       figure = "Burst: the same, until the last pod and run are released"
	writesPerRun        figure = "Burst: writes per run"
	callsPerRun         figure = "Burst: calls per run, with reads and events"
	eventsPerRun        figure = "Burst: events per run"
	serverPerRun        figure = "Burst: API server's CPU per run, ms"
	serverAllocated     figure = "Burst: API server's allocations per run, KiB"
	storedPerRun        figure = "Burst: sent to etcd per run, KiB"
	watchedPerRun       figure = "Burst: sent to the two watchers per run, KiB"
	controllerPerRun    figure = "Burst: the controller's CPU per run, ms"
	controllerAllocated figure = "Burst: the controller's allocations per run, KiB"
	burstMemory         figure = "Burst: peak memory, MiB"
	singleRun           figure = "One run, ms"
	runAmongStops       figure = "One run straight after 30 stops, ms"
	runAmongDying       figure = "One run 1.5 s later, while those die, ms"
	largeRate           figure = "Burst of 10,000: runs a second"
	largeMemory         figure = "Burst of 10,000: peak memory, MiB"
	runAfterRestart     figure = "Then a restart: from the Lease to a new run's end, ms"
	writesAfterRestart  figure = "Then a restart: writes to the 10,000 and their pods"
	inEmptyCluster      figure = "Memory in an empty cluster, MiB"
	inCrowdedCluster    figure = "Memory beside 20,000 other pods, MiB"
	besideJobs          figure = "Memory beside 20,000 Jobs of other controllers, MiB"
	singleJob           figure = "One Job, with managedBy for RunEngine: create to Complete, ms"
	besideRecords       figure = "Memory beside 20,000 records, MiB"
	fewHeavy            figure = "Peak memory with 20 running engines of 1 MB, MiB"
	manyHeavy           figure = "The same with 60"
	fewHeavyRestarted   figure = "Peak memory of a start beside those 20, MiB"
	manyHeavyRestarted  figure = "The same beside 60"

	unrecordedRate       figure = "Burst of 1,000 with --default-records=0: runs a second"
	unrecordedSustained  figure = "With no records: until the last pod and run are released"
	unrecordedWrites     figure = "With no records: writes per run"
	unrecordedCalls      figure = "With no records: calls per run"
	unrecordedServer     figure = "With no records: API server's allocations per run, KiB"
	unrecordedStored     figure = "With no records: sent to etcd per run, KiB"
	unrecordedController figure = "With no records: the controller's allocations per run, KiB"
	unrecordedMemory     figure = "With no records: peak memory, MiB"

	jobBurstRate      figure = "Burst of 1,000 managed Jobs: Jobs a second"
	jobBurstSustained figure = "Managed Jobs: until the last pod is released"
	jobBurstWrites    figure = "Managed Jobs: writes for each"
	jobBurstServer    figure = "Managed Jobs: API server's allocations for each, KiB"

	rateWithoutSchema      figure = "Burst on a CRD with no schema: runs a second"
	sustainedWithoutSchema figure = "With no schema: until the last pod and run are released"
	serverWithoutSchema    figure = "With no schema: API server's CPU per run, ms"

	runBesideBurst     figure = "One run in another namespace during a burst of 5,000, ms"
	slowestBesideBurst figure = "The slowest of those"

	lockHandover       figure = "200 engines through one lock: median from one success to the next, ms"
	runBesideHandover  figure = "One plain run in that trial, ms"
	callsOfFewWaiters  figure = "Calls for 100 engines through one lock"
	callsOfManyWaiters figure = "Calls for 200"

	callsOfWaiters  figure = "300 runs that wait for a lock: calls in over a minute"
	callsOfHeld     figure = "1,000 runs under a freeze: calls in over a minute"
	afterThaw       figure = "From the thaw to the last success, s"
	burstBesideThaw figure = "A burst of 1,000 in that trial, s"

	callsAtRest        figure = "10,000 scheduled engines at rest: calls in over a minute"
	memoryAtRest       figure = "Their peak memory, MiB"
	lastScheduledStart figure = "1,000 due in one minute: from the tick to the last start, s"
	startsPerTick      figure = "Starts for each of those"
	singleRequest      figure = "One RunRequest, from its create to its end, ms"
	runBesideRequest   figure = "One plain run, taken in turn with those, ms"

	workersRun         figure = "One run of 100 workers, or an indexed Job of 100, ms"
	writesToWorkersRun figure = "Writes to that engine or Job"
	writesOfWorkersRun figure = "The same with the writes to its pods"
)

var fewFinished, manyFinished = finishedFiguresOf("20,000"), finishedFiguresOf("50,000")

var rows = slices.Concat([]figure{
	burstRate, sustainedRate, writesPerRun, callsPerRun, eventsPerRun, serverPerRun, serverAllocated, storedPerRun, watchedPerRun,
	controllerPerRun, controllerAllocated, burstMemory, singleRun, runAmongStops, runAmongDying, runBesideBurst, slowestBesideBurst,
	jobBurstRate, jobBurstSustained, jobBurstWrites, jobBurstServer, rateWithoutSchema, sustainedWithoutSchema, serverWithoutSchema,
	largeRate, largeMemory, runAfterRestart, writesAfterRestart, inEmptyCluster, inCrowdedCluster, besideJobs, singleJob,
	unrecordedRate, unrecordedSustained, unrecordedWrites, unrecordedCalls, unrecordedServer, unrecordedStored, unrecordedController, unrecordedMemory,
	besideRecords, fewHeavy, manyHeavy, fewHeavyRestarted, manyHeavyRestarted,
	lockHandover, runBesideHandover, callsOfFewWaiters, callsOfManyWaiters, callsOfWaiters, callsOfHeld, afterThaw, burstBesideThaw,
	callsAtRest, memoryAtRest, lastScheduledStart, startsPerTick, singleRequest, runBesideRequest,
	workersRun, writesToWorkersRun, writesOfWorkersRun,
}, stepRows, queueRows(), fewFinished.rows(), manyFinished.rows(), callCostRows())

type figures map[figure]float64

func (f figures) String() string {
	var text strings.Builder
	for _, figure := range rows {
		if value, ok := f[figure]; ok {
			fmt.Fprintf(&text, "%10.1f  %s\n", value, figure)
		}
	}
	return text.String()
}

type cell struct {
	figure    figure
	contender string
}

// results has every measure taken.
type results map[cell][]float64

func (r results) add(contender string, figures figures) {
	for figure, value := range figures {
		r[cell{figure, contender}] = append(r[cell{figure, contender}], value)
	}
}

// print writes the medians as a Markdown table.
func (r results) print(out io.Writer) error {
	table := []string{"| | RunEngine | Job, unthrottled | Ratio | Job, as shipped | Ratio | Floor | Its ratio to unthrottled |", "|---|--:|--:|--:|--:|--:|--:|--:|"}
	for _, figure := range rows {
		of := func(contender string) []float64 { return r[cell{figure, contender}] }
		if len(of(ours))+len(of(floor)) > 0 {
			table = append(table, "| "+strings.Join([]string{
				string(figure), value(of(ours)), value(of(unthrottled)), ratio(of(ours), of(unthrottled)),
				value(of(asShipped)), ratio(of(ours), of(asShipped)), value(of(floor)), ratio(of(floor), of(unthrottled)),
			}, " | ")+" |")
		}
	}
	_, err := fmt.Fprintln(out, strings.Join(table, "\n"))
	return err
}

func value(measures []float64) string {
	if len(measures) == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f", median(measures))
}

// ratio compares within each round, since the machine's pace drifts from one to the next. It gives the median and the range.
func ratio(these, those []float64) string {
	var ratios []float64
	for round := range min(len(these), len(those)) {
		ratios = append(ratios, these[round]/those[round])
	}
	if len(ratios) == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f (%.2f to %.2f)", median(ratios), slices.Min(ratios), slices.Max(ratios))
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
