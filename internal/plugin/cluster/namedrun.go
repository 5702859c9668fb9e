package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/plugin/describe"
	"github.com/runengine/runengine/internal/plugin/follow"
)

// NamedRun is the run that NAME and --run stand for.
type NamedRun struct {
	Number int32
	// Engine is nil if it is gone, or if a record was named. Then record is set.
	Engine *v1alpha1.RunEngine
	record *v1alpha1.RunRecord
}

// IsPresent reports whether the engine's status is about this run.
func (r NamedRun) IsPresent() bool {
	return r.Engine != nil && r.Number == enginestate.RunNumber(&r.Engine.Status)
}

// FindRun takes the name of an engine, of a series or of a record. The number 0 stands for the latest run.
// One that the engine has not reached stands for the newest such run of its series.
func (c *Client) FindRun(ctx context.Context, name string, number int32) (NamedRun, error) {
	if ofRecord := NameOf(name, "rr", "runrecord", "runrecords"); ofRecord != name {
		return c.RunOfRecord(ctx, ofRecord, number)
	}
	engine, err := c.GetEngineOrStandIn(ctx, name)
	switch {
	case errors.Is(err, ErrNoEngine):
		return c.findRunOfSeries(ctx, name, number, err)
	case err != nil:
		return NamedRun{}, err
	}
	return c.findRunOfEngine(ctx, engine, number)
}

func (c *Client) findRunOfEngine(ctx context.Context, engine *v1alpha1.RunEngine, number int32) (NamedRun, error) {
	latest, idle := enginestate.RunNumber(&engine.Status), engine.Status.Phase == v1alpha1.PhaseIdle && enginestate.Finished(engine)
	if !idle && number <= latest {
		return NamedRun{Number: cmp.Or(number, latest), Engine: engine}, nil
	}
	// Without the right to list records, the engine's own runs are all there is.
	index, _ := c.indexSeriesOf(ctx, engine)
	switch other := index.otherWithRun(engine.UID, number); {
	case other != "":
		return c.runOfOtherEngine(ctx, engine.Name, other)
	case idle:
		return NamedRun{}, errors.New(strings.TrimSpace(describe.IdleError(engine).Error() + "\n" + index.hintAtOther(engine.UID, max(number, 1))))
	}
	return NamedRun{}, fmt.Errorf("engine %s has had no run %d: its latest is %d", engine.Name, number, latest)
}

func (c *Client) runOfOtherEngine(ctx context.Context, name, recordName string) (NamedRun, error) {
	run, err := c.RunOfRecord(ctx, recordName, 0)
	if err == nil {
		c.listener.Note(fmt.Sprintf("Only another engine in the series of %s has had a run %d. This is that run, from record %s.", name, run.Number, recordName))
	}
	return run, err
}

// RunOfRecord takes 0, or the number of the record's run.
func (c *Client) RunOfRecord(ctx context.Context, name string, number int32) (NamedRun, error) {
	switch found, err := c.getRecord(ctx, name); {
	case err != nil:
		return NamedRun{}, err
	case found == nil:
		return NamedRun{}, fmt.Errorf("there is no record %s in namespace %s; 'kubectl get rr -A' lists them all", name, c.Namespace)
	case number > 0 && number != found.Spec.Run:
		return NamedRun{}, fmt.Errorf("record %s is of run %d: leave out --run", name, found.Spec.Run)
	default:
		return NamedRun{Number: found.Spec.Run, record: found}, nil
	}
}

func (c *Client) findRunOfSeries(ctx context.Context, name string, number int32, gone error) (NamedRun, error) {
	found, err := c.findSeries(ctx, name, gone)
	switch kept := c.recordNamed(ctx, name, err); {
	case kept != nil:
		return c.RunOfRecord(ctx, kept.Name, number)
	case err != nil:
		return NamedRun{}, err
	case found.live != nil:
		c.listener.Note(fmt.Sprintf("The newest engine of series %s is %s.", name, found.live.Name))
		return c.findRunOfEngine(ctx, found.live, number)
	}
	own := found.index.of(found.uid)
	i := slices.IndexFunc(own, func(e recordEntry) bool { return number == 0 || e.Run == number })
	switch other := found.index.otherWithRun(found.uid, number); {
	case other != "" && len(own) > 0 && number > own[0].Run:
		return c.runOfOtherEngine(ctx, name, other)
	case i < 0:
		return NamedRun{}, errors.New(text.Paragraph(
			fmt.Sprintf("engine %s is gone, and left no record of run %d", name, number), own.describe(), found.index.hintAtOther(found.uid, number)))
	}
	run, err := c.RunOfRecord(ctx, own[i].name, 0)
	if err == nil {
		c.listener.Note(fmt.Sprintf("Engine %s is gone. This is its run %d, from record %s.", cmp.Or(run.record.Spec.Engine, name), run.Number, own[i].name))
	}
	return run, err
}

// RequireRecord reads the record of a run that cannot be had in any other way. Its error says why there is none.
func (c *Client) RequireRecord(ctx context.Context, run NamedRun) (*v1alpha1.RunRecord, error) {
	if run.record != nil {
		return run.record, nil
	}
	found, err := c.getRecord(ctx, RefOf(run.Engine, run.Number).RecordName())
	if err != nil {
		return nil, fmt.Errorf("the record of run %d cannot be read: %w", run.Number, err)
	}
	if found != nil {
		return found, nil
	}
	none := fmt.Sprintf("engine %s has no record of run %d", run.Engine.Name, run.Number)
	if status := run.Engine.Status.Record; run.IsPresent() && status != nil {
		return nil, errors.New(text.Paragraph(none, "Its state is "+string(status.State), status.Message))
	}
	index, err := c.indexSeriesOf(ctx, run.Engine)
	if err != nil {
		return nil, errors.New(none)
	}
	return nil, errors.New(text.Paragraph(none, index.of(run.Engine.UID).describe(), index.hintAtOther(run.Engine.UID, run.Number)))
}

// HintAtLog is for a run that has no log. It names the newest record of the series that has one, if any can be listed.
func (c *Client) HintAtLog(ctx context.Context, run NamedRun) string {
	index, _ := c.indexAround(ctx, run)
	if logged := index.only(func(e recordEntry) bool { return e.hasContent }); len(logged) > 0 {
		return fmt.Sprintf("For the newest log that its series has, give rr/%s in place of the name.", logged[0].name)
	}
	return ""
}

// indexAround has the records of the run's series, or of its engine if that shares none.
func (c *Client) indexAround(ctx context.Context, run NamedRun) (recordIndex, error) {
	if run.Engine != nil {
		return c.indexSeriesOf(ctx, run.Engine)
	}
	if series := run.record.Labels[v1alpha1.LabelSeries]; series != "" {
		return c.indexSeries(ctx, series, "")
	}
	return c.indexRecords(ctx, labelValue{v1alpha1.LabelRecordOf, string(run.record.Spec.EngineUID)})
}

// WarnOfRecord says what a record lacks as a whole.
func (c *Client) WarnOfRecord(r *v1alpha1.RunRecord) {
	for _, lack := range describe.WhatRecordLacks(r) {
		c.listener.Warn(lack)
	}
}

// CopyPastLog is for a run that no status is about. Its pods can outlast it by a moment, so the record may be nil.
func (c *Client) CopyPastLog(ctx context.Context, run NamedRun, log *follow.RunLog) (*v1alpha1.RunRecord, error) {
	found, recordErr := c.RequireRecord(ctx, run)
	if found != nil {
		if err := ChooseLogs(log, nil, describe.StatusInRecord(found)); err != nil {
			return nil, err
		}
		log.AddRecord(found)
		log.Records = func(context.Context, int32) (*v1alpha1.RunRecord, error) { return found, nil }
		c.WarnOfRecord(found)
		if log.Tap != nil && (!log.OfOneWorker() || !found.Sealed) {
			for _, lack := range describe.WhatRecordLacks(found) {
				log.Tap.LacksPods(lack)
			}
		}
	} else if index, isNumber := ParseIndex(log.Value); isNumber {
		log.Worker, log.Value = &index, ""
	}
	if run.Engine != nil && (found == nil || !found.Sealed || found.Pruned) {
		log.Pods = c.Pods
		if err := log.ListPods(ctx, run.Engine); err != nil {
			log.Pods = nil
		}
	}
	log.CopySoFar(ctx, nil, run.Number)
	if found == nil && !log.Read() {
		return nil, recordErr
	}
	return found, nil
}
