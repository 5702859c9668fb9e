// Package freeze says when a RunFreeze is in force, and whose runs it holds. The manager and the plugin both go by it. It is pure.
package freeze

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/schedule"
	"github.com/runengine/runengine/internal/model/text"
)

// maxJoined bounds how far ahead windows that touch are joined into one.
const maxJoined = 1500

// InForce is nil if the freeze holds nothing at that time. One that is not valid is in force, since somebody meant it to be at some time.
func InForce(freeze *v1alpha1.RunFreeze, now time.Time) *v1alpha1.FreezeHolder {
	spec := &freeze.Spec
	holder := &v1alpha1.FreezeHolder{Name: freeze.Name, Namespace: freeze.Namespace, Reason: text.Line(spec.Reason, enginestate.MaxCause)}
	_, mistake := selectedBy(freeze)
	if spec.Until != nil {
		holder.Until = new(spec.Until.Rfc3339Copy())
	} else if spec.Window != nil {
		end, err := endOfWindow(spec.Window, now)
		mistake = cmp.Or(err, mistake)
		if err == nil {
			holder.Until = new(metav1.NewTime(end))
		}
	}
	if holder.Until != nil && !now.Before(holder.Until.Time) {
		return nil
	}
	if mistake != nil {
		holder.Problem = text.Line(mistake.Error(), enginestate.MaxCause)
	}
	return holder
}

func ticksOf(window *v1alpha1.FreezeWindow) (schedule.Schedule, error) {
	ticks, err := schedule.Parse(window.Cron, window.TimeZone)
	switch {
	case err != nil:
		return ticks, fmt.Errorf("in its window, %w", err)
	case strings.Contains(window.Cron, "@every"):
		return ticks, errors.New("in its window, @every does not say when one begins")
	case window.DurationSeconds < 1:
		return ticks, errors.New("its window has no durationSeconds")
	}
	return ticks, nil
}

// endOfWindow is not after now if none is open.
func endOfWindow(window *v1alpha1.FreezeWindow, now time.Time) (end time.Time, _ error) {
	ticks, err := ticksOf(window)
	if err != nil {
		return end, err
	}
	length := time.Duration(window.DurationSeconds) * time.Second
	open := ticks.Between(now.Add(-length), now)
	if open.Count == 0 {
		return now, nil
	}
	last := open.Last
	for range maxJoined {
		next := ticks.Next(last)
		if next.After(last.Add(length)) {
			break
		}
		last = next
	}
	return last.Add(length), nil
}

// selectedBy takes every engine if the freeze has none, or none that is valid.
func selectedBy(freeze *v1alpha1.RunFreeze) (labels.Selector, error) {
	selector, err := metav1.LabelSelectorAsSelector(cmp.Or(freeze.Spec.Selector, &metav1.LabelSelector{}))
	if err != nil {
		return labels.Everything(), fmt.Errorf("in its selector, %w", err)
	}
	return selector, nil
}

// Covers is for a freeze of the engine's namespace, or one for all namespaces. An engine whose labels are not known may have any.
func Covers(freeze *v1alpha1.RunFreeze, engine *v1alpha1.RunEngine) bool {
	excepted := slices.ContainsFunc(freeze.Spec.Except, func(entry string) bool { return Excepts(entry, engine) })
	selector, _ := selectedBy(freeze)
	if excepted || selector.Empty() {
		return !excepted
	}
	own, known := enginestate.Labels(engine)
	return !known || selector.Matches(own)
}

// Excepts is for one entry of spec.except.
func Excepts(entry string, engine *v1alpha1.RunEngine) bool {
	name := strings.TrimPrefix(entry, engine.Namespace+"/")
	return name == engine.Name || name == enginestate.Series(engine)
}

// Holder is the freeze that keeps the engine's run from starting, or nil. Of several it is one that
// needs a correction, or else the one that ends last.
func Holder(freezes []v1alpha1.RunFreeze, engine *v1alpha1.RunEngine, now time.Time) *v1alpha1.FreezeHolder {
	var holders []*v1alpha1.FreezeHolder
	for i := range freezes {
		if holder := InForce(&freezes[i], now); holder != nil && Covers(&freezes[i], engine) {
			holders = append(holders, holder)
		}
	}
	if len(holders) == 0 {
		return nil
	}
	never := metav1.Unix(1<<40, 0)
	return slices.MaxFunc(holders, func(a, b *v1alpha1.FreezeHolder) int {
		return cmp.Or(
			cmp.Compare(a.Problem, b.Problem), cmp.Or(a.Until, &never).Compare(cmp.Or(b.Until, &never).Time),
			cmp.Compare(b.Namespace, a.Namespace), cmp.Compare(b.Name, a.Name),
		)
	})
}

// Describe says that the freeze holds those, why, and for how long.
func Describe(holder *v1alpha1.FreezeHolder, held string) string {
	end := "until it is lifted"
	if holder.Until != nil {
		end = "until " + text.Time(holder.Until.Time)
	}
	sentence := fmt.Sprintf("Freeze %s/%s holds %s %s, for the reason %q.", holder.Namespace, holder.Name, held, end, holder.Reason)
	if holder.Problem == "" {
		return sentence
	}
	return text.Paragraph(sentence, "It is not valid, and holds more than it may be meant to: "+holder.Problem)
}

// SelectorOf gives one from a command line the form of a freeze's. It is nil for one that takes all.
func SelectorOf(parsed labels.Selector) (*metav1.LabelSelector, error) {
	requirements, _ := parsed.Requirements()
	if len(requirements) == 0 {
		return nil, nil
	}
	var terms []string
	for _, r := range requirements {
		if r.Operator() == selection.NotEquals {
			// A LabelSelector has only the other spelling.
			terms = append(terms, fmt.Sprintf("%s notin (%s)", r.Key(), r.ValuesUnsorted()[0]))
		} else {
			terms = append(terms, r.String())
		}
	}
	return metav1.ParseToLabelSelector(strings.Join(terms, ","))
}
