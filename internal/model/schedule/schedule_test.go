package schedule

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	cronjob "github.com/robfig/cron/v3"
	"pgregory.net/rapid"
)

func mustParse(t rapid.TB, expression, zone string) Schedule {
	t.Helper()
	s, err := Parse(expression, zone)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func utc(stamp string) time.Time {
	t, err := time.Parse("2006-01-02 15:04", stamp)
	if err != nil {
		panic(err)
	}
	return t
}

func (s Schedule) all(after, until time.Time) (ticks []time.Time) {
	for tick := s.Next(after); !tick.After(until); tick = s.Next(tick) {
		ticks = append(ticks, tick)
	}
	return ticks
}

// watchTheClock fires as someone would who looks at the wall every quarter of an hour, and
// remembers the latest reading if the times are fixed.
func watchTheClock(zone *time.Location, hours, minutes []int, after, until time.Time) (ticks []time.Time) {
	const step = 15 * time.Minute
	read := func(t time.Time) time.Time { return utc(t.In(zone).Format("2006-01-02 15:04")) }
	latest := read(after)
	for t := after.Add(step); !t.After(until); t = t.Add(step) {
		if hours == nil {
			latest = read(t).Add(-step)
		}
		fires := false
		for latest.Before(read(t)) {
			latest = latest.Add(step)
			fires = fires || (hours == nil || slices.Contains(hours, latest.Hour())) && slices.Contains(minutes, latest.Minute())
		}
		if fires {
			ticks = append(ticks, t)
		}
	}
	return ticks
}

// Some zone files list their changes until 2037, and the manager's own give a rule, as all do after that.
func TestWholeYearsWithDaylightSaving(t *testing.T) {
	checkYears(t, utc("2027-01-01 00:00"), utc("2029-01-03 00:00"))
	checkYears(t, utc("2040-01-01 00:00"), utc("2041-01-03 00:00"))
}

func checkYears(t *testing.T, after, until time.Time) {
	t.Helper()
	list := func(numbers []int) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ",")
	}
	for _, zone := range []string{"Europe/Berlin", "America/Santiago", "Australia/Lord_Howe"} {
		for _, when := range []struct{ hours, minutes []int }{
			{[]int{2}, []int{30}}, {[]int{0}, []int{0}}, {[]int{1, 2, 3, 23}, []int{0, 15, 45}}, {nil, []int{0}}, {nil, []int{15, 45}},
		} {
			expression := fmt.Sprintf("%s %s * * *", list(when.minutes), list(when.hours))
			if when.hours == nil {
				expression = list(when.minutes) + " * * * *"
			}
			s := mustParse(t, expression, zone)
			want := watchTheClock(s.zone, when.hours, when.minutes, after, until)
			if got := s.all(after, until); !slices.EqualFunc(got, want, time.Time.Equal) {
				t.Fatalf("%s in %s (-want +got):\n%s", expression, zone, cmp.Diff(want, got))
			}
			// A manager can begin to count at any moment, also within a repeated hour.
			for _, change := s.zoneBounds(after); change.Before(until); _, change = s.zoneBounds(change) {
				for from := change.Add(-2 * time.Hour); from.Before(change.Add(2 * time.Hour)); from = from.Add(5 * time.Minute) {
					if next := want[slices.IndexFunc(want, from.Before)]; !s.Next(from).Equal(next) {
						t.Fatalf("%s in %s after %s is %s, want %s", expression, zone, from, s.Next(from), next)
					}
				}
			}
		}
	}
}

func TestAFixedTimeRunsOnceWhereClocksChange(t *testing.T) {
	for name, c := range map[string]struct {
		expression, zone, day string
		want                  []string
	}{
		"a gap":                 {"30 2 * * *", "Europe/Berlin", "2027-03-27 12:00", []string{"03:00 +02"}},
		"a repeat":              {"30 2 * * *", "Europe/Berlin", "2027-10-30 12:00", []string{"02:30 +02"}},
		"a gap at midnight":     {"@daily", "America/Santiago", "2027-09-04 12:00", []string{"01:00 -03"}},
		"a gap of half an hour": {"15 2 * * *", "Australia/Lord_Howe", "2027-10-02 00:00", []string{"02:30 +11"}},
	} {
		s, from := mustParse(t, c.expression, c.zone), utc(c.day)
		var got []string
		for _, tick := range s.all(from, from.Add(24*time.Hour)) {
			got = append(got, tick.In(s.zone).Format("15:04 -07"))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func field(low, high int, names ...string) *rapid.Generator[string] {
	part := rapid.Custom(func(t *rapid.T) string {
		from := rapid.IntRange(low, high).Draw(t, "from")
		to, step := rapid.IntRange(from, high).Draw(t, "to"), rapid.IntRange(1, high+1).Draw(t, "step")
		forms := []string{fmt.Sprint(from), fmt.Sprint(from, "-", to), fmt.Sprint("*/", step), fmt.Sprint(from, "/", step), fmt.Sprint(from, "-", to, "/", step)}
		return rapid.SampledFrom(append(forms, names...)).Draw(t, "form")
	})
	lists := rapid.Map(rapid.SliceOfN(part, 1, 3), func(parts []string) string { return strings.Join(parts, ",") })
	return rapid.OneOf(rapid.SampledFrom([]string{"*", "?"}), lists)
}

// The CronJob controller gets its times from this very library and call.
func TestOrdinaryDaysAreAsForACronJob(t *testing.T) {
	expressions := rapid.Custom(func(t *rapid.T) string {
		if rapid.IntRange(0, 20).Draw(t, "kind") == 20 {
			return rapid.SampledFrom([]string{"@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly", "@every 1h30m"}).Draw(t, "name")
		}
		var fields []string
		for _, f := range []*rapid.Generator[string]{field(0, 59), field(0, 23), field(1, 31), field(1, 12, "jan", "MAR-oct"), field(0, 6, "sun", "Mon-Fri")} {
			fields = append(fields, f.Draw(t, "field"))
		}
		return strings.Join(fields, " ")
	})
	zones := []string{"UTC", "Europe/Berlin", "America/Santiago", "Asia/Kathmandu"}
	for seed := range 5000 {
		expression, zone := expressions.Example(seed), zones[seed%len(zones)]
		theirs, err := cronjob.ParseStandard("TZ=" + zone + " " + expression)
		if err != nil {
			t.Fatal(err)
		}
		after := utc("2027-01-01 00:00").Add(time.Duration(seed) * 6311 * time.Second)
		want := theirs.Next(after)
		ours, err := Parse(expression, zone)
		if want.IsZero() != (err != nil) {
			t.Fatalf("%s: a CronJob's next time is %s, and the error is %v", expression, want, err)
		} else if err != nil {
			continue
		}
		got := ours.Next(after)
		ordinary := func(t time.Time) bool {
			return ours.zone == nil || ours.offsetAt(t.Add(-25*time.Hour)) == ours.offsetAt(t.Add(25*time.Hour))
		}
		if !got.Equal(want) && ordinary(got) && ordinary(want) {
			t.Fatalf("%s in %s after %s is %s, and for a CronJob %s", expression, zone, after, got, want.UTC())
		}
	}
}

func TestBetweenFindsTheLastTicksOfAnyOutage(t *testing.T) {
	after := utc("2027-01-01 00:00")
	for _, expression := range []string{"* * * * *", "*/7 1-5 * * 1-5", "@every 50s"} {
		s := mustParse(t, expression, "Europe/Berlin")
		for _, outage := range []time.Duration{0, time.Hour + 90*time.Second, 1000 * time.Minute, 1001 * time.Minute, 50 * 24 * time.Hour} {
			all := s.all(after, after.Add(outage))
			padded := append(make([]time.Time, 2), all...)
			want := Ticks{Count: int32(min(len(all), MaxCount)), Last: padded[len(padded)-1], BeforeLast: padded[len(padded)-2]}
			if diff := cmp.Diff(want, s.Between(after, after.Add(outage))); diff != "" {
				t.Errorf("%s over %s (-want +got):\n%s", expression, outage, diff)
			}
		}
	}
}

func TestWhatCannotBeFollowedIsNamed(t *testing.T) {
	for _, c := range []struct{ expression, zone, want string }{
		{"61 * * * *", "", `cron "61 * * * *" is not valid`},
		{"* * * *", "", "is not valid"},
		{"*/0 * * * *", "", "is not valid"},
		{"0 0 L * *", "", "is not valid"},
		{"@every 0s", "", "is not valid"},
		{"@triggered", "", "never fires"},
		{"0 0 30,31 2 *", "", "never fires"},
		{"CRON_TZ=UTC 0 3 * * *", "", "put that in timeZone"},
		{"0 3 * * *", "Europe/Bonn", `timeZone "Europe/Bonn"`},
		{"0 3 * * *", "Local", `timeZone "Local"`},
	} {
		if _, err := Parse(c.expression, c.zone); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q in %q: got %v, want %q", c.expression, c.zone, err, c.want)
		}
	}
	if next := mustParse(t, "0 0 29 2 *", "").Next(utc("2096-03-01 00:00")); !next.Equal(utc("2104-02-29 00:00")) {
		t.Errorf("the leap day after 2096 is %s", next)
	}
}
