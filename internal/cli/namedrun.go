package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/enginestate"
	"github.com/runengine/runengine/internal/text"
)

// namedRun is the run that NAME and --run stand for.
type namedRun struct {
	number int32
	// engine is nil if it is gone, or if a record was named. Then record is set.
	engine *v1alpha1.RunEngine
	record *v1alpha1.RunRecord
}

// isPresent reports whether the engine's status is about this run.
func (r namedRun) isPresent() bool {
	return r.engine != nil && r.number == enginestate.RunNumber(&r.engine.Status)
}

// withRun makes cmd a verb that takes an engine and --run, or a record.
func (p *plugin) withRun(cmd *cobra.Command, do func(context.Context, *cluster, namedRun) error) *cobra.Command {
	number := cmd.Flags().Int32("run", 0, "Take this run, counted from 1, in place of the latest")
	return p.withEngineName(cmd, func(ctx context.Context, c *cluster, name string) error {
		if cmd.Flags().Changed("run") && *number < 1 {
			return errors.New("--run takes a number from 1")
		}
		run, err := p.findRun(ctx, c, name, *number)
		if err != nil {
			return err
		}
		return do(ctx, c, run)
	})
}

// findRun looks only at the newest engine of that name. The number 0 stands for its latest run.
func (p *plugin) findRun(ctx context.Context, c *cluster, name string, number int32) (namedRun, error) {
	if name, isRecord := recordArgument(name); isRecord {
		return c.runOfRecord(ctx, name, number)
	}
	engine, err := c.getEngine(ctx, name)
	if errors.Is(err, errNoEngine) {
		return p.findRunOfGoneEngine(ctx, c, name, number, err)
	}
	if err != nil {
		return namedRun{}, err
	}
	switch latest := enginestate.RunNumber(&engine.Status); {
	case engine.Status.Phase == v1alpha1.PhaseIdle && enginestate.Finished(engine):
		index, _ := c.indexRecords(ctx, name) // It is only for a hint.
		return namedRun{}, errors.New(strings.TrimSpace(isIdle(engine).Error() + "\n" + index.hintAtNamesake(engine.UID, max(number, 1))))
	case number == 0:
		number = latest
	case number > latest:
		// Without the right to list records there is just no hint.
		index, _ := c.indexRecords(ctx, name)
		return namedRun{}, errors.New(text.Paragraph(
			fmt.Sprintf("engine %s has had no run %d: its latest is %d", name, number, latest), index.hintAtNamesake(engine.UID, number)))
	}
	return namedRun{number: number, engine: engine}, nil
}

func (c *cluster) runOfRecord(ctx context.Context, name string, number int32) (namedRun, error) {
	switch found, err := c.getRecord(ctx, name); {
	case err != nil:
		return namedRun{}, err
	case found == nil:
		return namedRun{}, fmt.Errorf("there is no record %s in namespace %s; 'kubectl get rr -A' lists them all", name, c.namespace)
	case number > 0 && number != found.Spec.Run:
		return namedRun{}, fmt.Errorf("record %s is of run %d: leave out --run", name, found.Spec.Run)
	default:
		return namedRun{number: found.Spec.Run, record: found}, nil
	}
}

func (p *plugin) findRunOfGoneEngine(ctx context.Context, c *cluster, name string, number int32, gone error) (namedRun, error) {
	index, engine, err := c.findGoneEngine(ctx, name, gone)
	if err != nil {
		return namedRun{}, err
	}
	own := index.of(engine)
	i := slices.IndexFunc(own, func(e recordEntry) bool { return number == 0 || e.run == number })
	if i < 0 {
		return namedRun{}, errors.New(text.Paragraph(
			fmt.Sprintf("engine %s is gone, and left no record of run %d", name, number), own.describe(), index.hintAtNamesake(engine, number)))
	}
	run, err := c.runOfRecord(ctx, own[i].name, 0)
	if err == nil {
		p.console.Note(fmt.Sprintf("Engine %s is gone. This is its run %d, from record %s.", name, run.number, own[i].name))
	}
	return run, err
}

// findGoneEngine returns the newest engine of that name that has left records, or else the error gone.
func (c *cluster) findGoneEngine(ctx context.Context, name string, gone error) (recordIndex, types.UID, error) {
	index, err := c.indexRecords(ctx, name)
	switch {
	case err != nil:
		return nil, "", fmt.Errorf("%w. No record of it can be read: %s", gone, explain(err))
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

// requireRecord reads the record of a run that cannot be had in any other way. Its error says why there is none.
func (c *cluster) requireRecord(ctx context.Context, run namedRun) (*v1alpha1.RunRecord, error) {
	if run.record != nil {
		return run.record, nil
	}
	found, err := c.getRecord(ctx, recordName(run.engine, run.number))
	if err != nil {
		return nil, fmt.Errorf("the record of run %d cannot be read: %s", run.number, explain(err))
	}
	if found != nil {
		return found, nil
	}
	none := fmt.Sprintf("engine %s has no record of run %d", run.engine.Name, run.number)
	if status := run.engine.Status.Record; run.isPresent() && status != nil {
		return nil, errors.New(text.Paragraph(none, "Its state is "+string(status.State), status.Message))
	}
	index, err := c.indexRecords(ctx, run.engine.Name)
	if err != nil {
		return nil, errors.New(none)
	}
	return nil, errors.New(text.Paragraph(none, index.of(run.engine.UID).describe(), index.hintAtNamesake(run.engine.UID, run.number)))
}

// warnOfRecord says what a record lacks as a whole.
func (c *console) warnOfRecord(r *v1alpha1.RunRecord) {
	var lacks []string
	if r.Pruned {
		lacks = append(lacks, "was pruned: its logs and files were dropped to keep the manager's budget")
	}
	if !r.Sealed {
		lacks = append(lacks, "is not sealed, so the end of the run may be missing from it")
	}
	if n := int(r.Status.OmittedLogs); n > 0 && !r.Pruned {
		lacks = append(lacks, "had no room for "+count(n, "log"))
	}
	if len(lacks) > 0 {
		c.Warn("Record " + r.Name + " " + strings.Join(lacks, ", and ") + ".")
	}
}
