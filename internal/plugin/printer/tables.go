package printer

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"k8s.io/cli-runtime/pkg/printers"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
)

func (c *Console) printTable(rows [][]string) error {
	for _, line := range table(rows) {
		if _, err := fmt.Fprintln(c.out, line); err != nil {
			return err
		}
	}
	return nil
}

// PrintLocks takes a claimant for each claim of each lock.
func (c *Console) PrintLocks(locks []*v1alpha1.RunLock, claimants [][]describe.Claimant, withNamespace bool, now time.Time) error {
	rows := [][]string{{"NAMESPACE", "LOCK", "PLACE", "ENGINE", "RUN", "LIMIT", "SINCE", "STATE", "MESSAGE"}}
	for i, lock := range locks {
		claims := describe.ClaimsOf(lock)
		foreign := slices.ContainsFunc(claims, func(claim describe.Claim) bool { return claim.Namespace != lock.Namespace })
		for j, claim := range claims {
			namespace, place, engine, claimant := "", "holder", claim.Engine, claimants[i][j]
			if withNamespace {
				namespace = lock.Namespace
			}
			if !claim.Holds() {
				place = fmt.Sprint(claim.Place)
			}
			if foreign {
				engine = claim.EngineKey()
			}
			rows = append(rows, []string{
				namespace, lock.Name, place, engine, fmt.Sprint(claim.Run), fmt.Sprint(claim.Limit), describe.Elapsed(&claim.Since, nil, now), string(claimant.State), claimant.Message,
			})
		}
	}
	return c.printTable(rows)
}

// List prints listings, at once or as they come.
type List struct {
	console       *Console
	withNamespace bool
	// lines keeps the columns as wide as they have been. It is nil until the first are printed.
	lines interface {
		io.Writer
		Flush() error
	}
}

// NewList prints nothing yet.
func (c *Console) NewList(withNamespace bool) *List {
	return &List{console: c, withNamespace: withNamespace}
}

func (l *List) rows(listings []describe.Listing) [][]string {
	rows := [][]string{{"NAMESPACE", "NAME", "RUN", "PHASE", "REASON", "STEP", "PROBLEM", "NEXT", "AGE", "MESSAGE"}}
	for _, o := range listings {
		age := describe.Elapsed(&o.Created, nil, time.Now())
		rows = append(rows, []string{o.Namespace, o.Name, o.Run, o.Phase, o.Reason, o.Step, o.Problem, o.Next, age, l.console.Connection.InCommands(o.Message)})
	}
	for i := range rows {
		if !l.withNamespace {
			rows[i] = rows[i][1:]
		}
	}
	return rows
}

// PrintAll leaves out the columns that are empty.
func (l *List) PrintAll(listings []describe.Listing) error {
	return l.console.printTable(l.rows(listings))
}

// usualWidths leave room for lines that are yet to come.
var usualWidths = map[string]int{"NAMESPACE": 16, "NAME": 20, "PHASE": 11, "REASON": 16, "AGE": 5}

// PrintMore has the headings the first time. It cannot leave out an empty column, so the step goes before the message.
func (l *List) PrintMore(listings []describe.Listing) error {
	rows := l.rows(listings)
	step, message := slices.Index(rows[0], "STEP"), len(rows[0])-1
	for i, row := range rows {
		if i > 0 && row[step] != "" {
			row[message] = "Step " + row[step] + ": " + row[message]
		}
		rows[i] = slices.Delete(row, step, step+1)
	}
	headings := slices.Clone(rows[0])
	if l.lines == nil {
		l.lines = printers.GetNewTabWriter(l.console.out)
	} else {
		rows = rows[1:]
	}
	for _, row := range rows {
		for i, heading := range headings {
			row[i] = fmt.Sprintf("%-*s", usualWidths[heading], cmp.Or(describe.OneLine(row[i]), "-"))
		}
		fmt.Fprintln(l.lines, strings.Join(row, "\t"))
	}
	return l.lines.Flush()
}
