// Package schedule works out the ticks of a cron expression in a time zone.
package schedule

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // The manager's image has no zones of its own.

	"github.com/netresearch/go-cron"
)

const (
	// MaxCount bounds the work of catching up after an outage or a pause.
	MaxCount = 1000

	everyHour = 1<<24 - 1
	// searchYears reaches from one 29 February to the next, even across 2100.
	searchYears = 9
)

// The last three options are how a CronJob reads days and steps.
var parser = cron.MustNewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor |
	cron.DowOrDom | cron.LenientSteps | cron.DowStepToSaturday).WithMaxSearchYears(searchYears)

// zones spares each decision the reading of a zone's file.
var zones sync.Map

// Schedule has either fields or an interval.
type Schedule struct {
	// fields are evaluated on wall-clock readings, which are held as times in UTC.
	fields   *cron.SpecSchedule
	zone     *time.Location
	interval time.Duration
}

// Parse takes CronJob's syntax, and a zone that is UTC if empty.
func Parse(expression, zone string) (Schedule, error) {
	location, err := loadZone(zone)
	if err != nil {
		return Schedule{}, err
	}
	if strings.Contains(expression, "TZ=") {
		return Schedule{}, errors.New("cron names a zone: put that in timeZone")
	}
	parsed, err := parser.Parse(strings.TrimSpace(expression))
	if err != nil {
		return Schedule{}, fmt.Errorf("cron %q is not valid: %w", expression, err)
	}
	if every, ok := parsed.(cron.ConstantDelaySchedule); ok {
		return Schedule{interval: every.Delay}, nil
	}
	fields, ok := parsed.(*cron.SpecSchedule)
	if ok {
		fields.Location = time.UTC
	}
	if !ok || fields.Next(time.Unix(0, 0)).IsZero() {
		return Schedule{}, fmt.Errorf("cron %q never fires", expression)
	}
	return Schedule{fields: fields, zone: location}, nil
}

func loadZone(name string) (*time.Location, error) {
	if known, ok := zones.Load(name); ok {
		return known.(*time.Location), nil
	}
	location, err := time.LoadLocation(name)
	if err != nil || name == "Local" {
		return nil, fmt.Errorf("timeZone %q is not in the manager's zone database", name)
	}
	zones.Store(name, location)
	return location, nil
}

// Next returns the first tick after a time. Where clocks change, a schedule for every hour
// keeps its pace. Any other runs once: just after a gap, and the first time in a repeat.
func (s Schedule) Next(after time.Time) time.Time {
	if s.fields == nil {
		return after.Truncate(time.Second).Add(s.interval).UTC()
	}
	fixedTimes := s.fields.Hour&everyHour != everyHour
	// Each round searches one stretch in which the zone's offset stays the same.
	for within := after; ; {
		start, end := s.zoneBounds(within)
		offset, from := s.offsetAt(within), after
		if !start.IsZero() && start.After(after) {
			from = start.Add(-time.Second)
		}
		reading := from.UTC().Add(offset)
		if last := start.Add(-time.Second); fixedTimes && !start.IsZero() {
			// The clock goes on from its last reading before the change: through a gap, and past a repeat.
			if left := last.UTC().Add(s.offsetAt(last)); start.After(after) || left.After(reading) {
				reading = left
			}
		}
		tick := s.fields.Next(reading).Add(-offset)
		if tick.Before(start) {
			return start.UTC()
		}
		if end.IsZero() || tick.Before(end) {
			return tick
		}
		within = end
	}
}

// zoneBounds always ends after t. Where a zone goes on by rule, Go ends a leap year a day early.
func (s Schedule) zoneBounds(t time.Time) (start, end time.Time) {
	start, end = t.In(s.zone).ZoneBounds()
	if !end.IsZero() && !end.After(t) {
		end = end.Add(24 * time.Hour)
	}
	return start, end
}

func (s Schedule) offsetAt(t time.Time) time.Duration {
	_, seconds := t.In(s.zone).Zone()
	return time.Duration(seconds) * time.Second
}

// Ticks are those of a stretch of time.
type Ticks struct {
	// Count stops at MaxCount.
	Count int32
	// Last is the latest, and BeforeLast the one before it.
	Last, BeforeLast time.Time
}

// Between returns the ticks after one time, up to and including another.
func (s Schedule) Between(after, until time.Time) (ticks Ticks) {
	for tick := s.Next(after); !tick.After(until); tick = s.Next(tick) {
		ticks.Count++
		if ticks.Count == MaxCount {
			tick = s.skipToLastTicks(tick, until)
		}
		ticks.BeforeLast, ticks.Last = ticks.Last, tick
	}
	ticks.Count = min(ticks.Count, MaxCount)
	return ticks
}

// skipToLastTicks returns a tick from which few are left.
func (s Schedule) skipToLastTicks(tick, until time.Time) time.Time {
	if s.fields == nil {
		return tick.Add(max(0, until.Sub(tick).Truncate(s.interval)-s.interval))
	}
	for span := time.Minute; until.Add(-span).After(tick); span *= 2 {
		if late := s.Next(until.Add(-span)); !s.Next(late).After(until) {
			return late
		}
	}
	return tick
}
