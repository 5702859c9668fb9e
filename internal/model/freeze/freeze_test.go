package freeze

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/model/text"
	"github.com/runengine/runengine/internal/testing/expect"
)

func at(t *testing.T, value string) time.Time {
	t.Helper()
	parsed, err := time.Parse(time.RFC3339, value)
	expect.NoError(t, err)
	return parsed
}

func TestWhenAWindowIsOpenAndUntilWhen(t *testing.T) {
	weekend := &v1alpha1.FreezeWindow{Cron: "0 16 * * 5", TimeZone: "Europe/Berlin", DurationSeconds: 64 * 3600}
	officeHours := &v1alpha1.FreezeWindow{Cron: "0 9-16 * * 1-5", DurationSeconds: 3600}
	for _, row := range []struct {
		window     *v1alpha1.FreezeWindow
		now, until string
	}{
		{weekend, "2027-01-15T14:59:59Z", ""},
		{weekend, "2027-01-15T15:00:00Z", "2027-01-18T07:00:00Z"},
		{weekend, "2027-01-18T06:59:59Z", "2027-01-18T07:00:00Z"},
		{weekend, "2027-01-18T07:00:00Z", ""},
		{weekend, "2027-07-16T14:00:00Z", "2027-07-19T06:00:00Z"},
		{officeHours, "2027-01-15T09:30:00Z", "2027-01-15T17:00:00Z"},
		{officeHours, "2027-01-16T09:30:00Z", ""},
	} {
		var until string
		if holder := InForce(&v1alpha1.RunFreeze{Spec: v1alpha1.RunFreezeSpec{Window: row.window}}, at(t, row.now)); holder != nil {
			until = text.Time(holder.Until.Time)
		}
		expect.Equal(t, row.window.Cron+" at "+row.now, until, row.until)
	}
}

func TestAFreezeThatIsNotValidHoldsAllItMayBeMeantTo(t *testing.T) {
	for want, spec := range map[string]v1alpha1.RunFreezeSpec{
		"is not valid":    {Window: &v1alpha1.FreezeWindow{Cron: "61 * * * *", DurationSeconds: 1}},
		"never fires":     {Window: &v1alpha1.FreezeWindow{Cron: "0 0 30 2 *", DurationSeconds: 1}},
		"@every does not": {Window: &v1alpha1.FreezeWindow{Cron: "@every 1h", DurationSeconds: 1}},
		"durationSeconds": {Window: &v1alpha1.FreezeWindow{Cron: "@daily"}},
		"in its selector": {Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"no spaces": "a"}}},
	} {
		holder := Holder([]v1alpha1.RunFreeze{{Spec: spec}, {}}, &v1alpha1.RunEngine{}, at(t, "2027-01-15T12:34:56Z"))
		expect.Contains(t, "the problem", holder.Problem, want)
	}
}

func TestWhomAFreezeCovers(t *testing.T) {
	prod := &metav1.LabelSelector{MatchLabels: map[string]string{"tier": "prod"}}
	ofJob := func(labels map[string]string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Annotations: map[string]string{v1alpha1.AnnotationLabels: enginestate.LabelsNote(labels)}}
	}
	for name, row := range map[string]struct {
		spec   v1alpha1.RunFreezeSpec
		engine metav1.ObjectMeta
		want   bool
	}{
		"all":                   {want: true},
		"by its label":          {v1alpha1.RunFreezeSpec{Selector: prod}, metav1.ObjectMeta{Labels: prod.MatchLabels}, true},
		"with no label":         {v1alpha1.RunFreezeSpec{Selector: prod}, metav1.ObjectMeta{}, false},
		"by its Job's label":    {v1alpha1.RunFreezeSpec{Selector: prod}, ofJob(map[string]string{"tier": "prod", "empty": ""}), true},
		"of another Job":        {v1alpha1.RunFreezeSpec{Selector: prod}, ofJob(map[string]string{"tier": "test"}), false},
		"with too many to keep": {v1alpha1.RunFreezeSpec{Selector: prod}, ofJob(map[string]string{"a": strings.Repeat("x", 5000)}), true},
		"but by name":           {spec: v1alpha1.RunFreezeSpec{Except: []string{"fix"}}},
		"but with a namespace":  {spec: v1alpha1.RunFreezeSpec{Except: []string{"shop/fix"}}},
		"but by series":         {spec: v1alpha1.RunFreezeSpec{Except: []string{"repairs"}}},
		"but for a namesake":    {spec: v1alpha1.RunFreezeSpec{Except: []string{"blog/fix"}}, want: true},
	} {
		engine := &v1alpha1.RunEngine{ObjectMeta: row.engine, Spec: v1alpha1.RunEngineSpec{Series: "repairs"}}
		engine.Namespace, engine.Name = "shop", "fix"
		expect.Equal(t, name, Covers(&v1alpha1.RunFreeze{Spec: row.spec}, engine), row.want)
	}
}

func TestOfSeveralFreezesTheHolderEndsLast(t *testing.T) {
	now := at(t, "2027-01-15T12:00:00Z")
	lasting := func(name string, length time.Duration) v1alpha1.RunFreeze {
		return v1alpha1.RunFreeze{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1alpha1.RunFreezeSpec{Until: new(metav1.NewTime(now.Add(length)))}}
	}
	all := []v1alpha1.RunFreeze{lasting("over", 0), lasting("long", time.Hour), lasting("short", time.Minute), {ObjectMeta: metav1.ObjectMeta{Name: "open"}}}
	expect.Equal(t, "one that is over", Holder(all[:1], &v1alpha1.RunEngine{}, now), nil)
	expect.Equal(t, "with ends", Holder(all[:3], &v1alpha1.RunEngine{}, now).Name, "long")
	expect.Equal(t, "with one that has none", Holder(all, &v1alpha1.RunEngine{}, now).Name, "open")
}
