package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/describe"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/follow"
	"github.com/runengine/runengine/internal/text"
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

// FindRun looks only at the newest engine of that name. The number 0 stands for its latest run.
func (c *Client) FindRun(ctx context.Context, name string, number int32) (NamedRun, error) {
	if name, isRecord := recordArgument(name); isRecord {
		return c.RunOfRecord(ctx, name, number)
	}
	engine, err := c.GetEngine(ctx, name)
	if errors.Is(err, ErrNoEngine) {
		return c.findRunOfGoneEngine(ctx, name, number, err)
	}
	if err != nil {
		return NamedRun{}, err
	}
	switch latest := enginestate.RunNumber(&engine.Status); {
	case engine.Status.Phase == v1alpha1.PhaseIdle && enginestate.Finished(engine):
		index, _ := c.indexRecords(ctx, name) // It is only for a hint.
		return NamedRun{}, errors.New(strings.TrimSpace(describe.IdleError(engine).Error() + "\n" + index.hintAtNamesake(engine.UID, max(number, 1))))
	case number == 0:
		number = latest
	case number > latest:
		// Without the right to list records there is just no hint.
		index, _ := c.indexRecords(ctx, name)
		return NamedRun{}, errors.New(text.Paragraph(
			fmt.Sprintf("engine %s has had no run %d: its latest is %d", name, number, latest), index.hintAtNamesake(engine.UID, number)))
	}
	return NamedRun{Number: number, Engine: engine}, nil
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

func (c *Client) findRunOfGoneEngine(ctx context.Context, name string, number int32, gone error) (NamedRun, error) {
	index, engine, err := c.findGoneEngine(ctx, name, gone)
	if err != nil {
		return NamedRun{}, err
	}
	own := index.of(engine)
	i := slices.IndexFunc(own, func(e recordEntry) bool { return number == 0 || e.run == number })
	if i < 0 {
		return NamedRun{}, errors.New(text.Paragraph(
			fmt.Sprintf("engine %s is gone, and left no record of run %d", name, number), own.describe(), index.hintAtNamesake(engine, number)))
	}
	run, err := c.RunOfRecord(ctx, own[i].name, 0)
	if err == nil {
		c.listener.Note(fmt.Sprintf("Engine %s is gone. This is its run %d, from record %s.", name, run.Number, own[i].name))
	}
	return run, err
}

// findGoneEngine returns the newest engine of that name that has left records, or else the error gone.
func (c *Client) findGoneEngine(ctx context.Context, name string, gone error) (recordIndex, types.UID, error) {
	index, err := c.indexRecords(ctx, name)
	switch {
	case err != nil:
		return nil, "", fmt.Errorf("%w. No record of it can be read: %s", gone, describe.Error(err))
	case len(index) == 0:
		return nil, "", gone
	}
	engine, err := c.newestEngine(ctx, index)
	return index, engine, err
}

// hintAtNamesake names the record that an earlier engine of the same name has of such a run, if any.
func (index recordIndex) hintAtNamesake(engine types.UID, run int32) string {
	i := slices.IndexFunc(index, func(e recordEntry) bool { return e.engine != engine && e.run == run })
	if i < 0 {
		return ""
	}
	return fmt.Sprintf("An earlier engine of that name had a run %d; for that, give rr/%s in place of the name.", run, index[i].name)
}

// RequireRecord reads the record of a run that cannot be had in any other way. Its error says why there is none.
func (c *Client) RequireRecord(ctx context.Context, run NamedRun) (*v1alpha1.RunRecord, error) {
	if run.record != nil {
		return run.record, nil
	}
	found, err := c.getRecord(ctx, RecordName(run.Engine, run.Number))
	if err != nil {
		return nil, fmt.Errorf("the record of run %d cannot be read: %s", run.Number, describe.Error(err))
	}
	if found != nil {
		return found, nil
	}
	none := fmt.Sprintf("engine %s has no record of run %d", run.Engine.Name, run.Number)
	if status := run.Engine.Status.Record; run.IsPresent() && status != nil {
		return nil, errors.New(text.Paragraph(none, "Its state is "+string(status.State), status.Message))
	}
	index, err := c.indexRecords(ctx, run.Engine.Name)
	if err != nil {
		return nil, errors.New(none)
	}
	return nil, errors.New(text.Paragraph(none, index.of(run.Engine.UID).describe(), index.hintAtNamesake(run.Engine.UID, run.Number)))
}

// WarnOfRecord says what a record lacks as a whole.
func (c *Client) WarnOfRecord(r *v1alpha1.RunRecord) {
	var lacks []string
	if r.Pruned {
		lacks = append(lacks, "was pruned: its logs and files were dropped to keep the manager's budget")
	}
	if !r.Sealed {
		lacks = append(lacks, "is not sealed, so the end of the run may be missing from it")
	}
	if n := int(r.Status.OmittedLogs); n > 0 && !r.Pruned {
		lacks = append(lacks, "had no room for "+describe.Count(n, "log"))
	}
	if len(lacks) > 0 {
		c.listener.Warn("Record " + r.Name + " " + strings.Join(lacks, ", and ") + ".")
	}
}

// CopyPastLog is for a run that no status is about. Its pods can outlast it by a moment, so the record may be nil.
func (c *Client) CopyPastLog(ctx context.Context, run NamedRun, log *follow.RunLog) (*v1alpha1.RunRecord, error) {
	found, recordErr := c.RequireRecord(ctx, run)
	if found != nil {
		if err := CheckWorker(log.Worker, len(found.Status.Workers)); err != nil {
			return nil, err
		}
		log.AddRecord(found)
		log.Records = func(context.Context, int32) (*v1alpha1.RunRecord, error) { return found, nil }
		c.WarnOfRecord(found)
	}
	if run.Engine != nil && (found == nil || !found.Sealed || found.Pruned) {
		if log.Pods = c.Pods; log.ListPods(ctx, run.Engine) != nil {
			log.Pods = nil
		}
	}
	if log.CopySoFar(ctx, nil, run.Number); found == nil && !log.Read() {
		return nil, recordErr
	}
	return found, nil
}
