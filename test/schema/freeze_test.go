package schema

import (
	"fmt"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/freeze"
	"github.com/runengine/runengine/internal/testing/expect"
)

func createFreeze(t *testing.T, spec string) ([]byte, error) {
	t.Helper()
	return dryRunCreate(t, "/apis/runengine.dev/v1alpha1/namespaces/default/runfreezes",
		"{apiVersion: runengine.dev/v1alpha1, kind: RunFreeze, metadata: {name: incident}, spec: {"+spec+"}}")
}

func window(cron, zone string) string {
	return fmt.Sprintf("reason: weekend, window: {cron: %q, timeZone: %q, durationSeconds: 60}", cron, zone)
}

func TestFreezeThatIsNotValidIsRefused(t *testing.T) {
	const fields, operator = "write five fields", "an operator is In or NotIn"
	for spec, cause := range map[string]string{
		"except: [a]":                                                       "reason",
		"reason: a, until: tomorrow":                                        "until",
		"reason: a, except: [Not a name]":                                   "except",
		"reason: a, window: {cron: '@daily'}":                               "durationSeconds",
		window("0 16 * * 5", "Europe/Nowhere"):                              "IANA",
		window("0 16 * * 5", "Local"):                                       "IANA",
		window("0 16 * * 5", "+02:00"):                                      "IANA",
		window("0 16 * *", "UTC"):                                           fields,
		window("0 24 * * 5", "UTC"):                                         fields,
		window("*/0 * * * *", "UTC"):                                        fields,
		window("@every 1h", "UTC"):                                          fields,
		window("TZ=UTC 0 16 * * 5", "UTC"):                                  fields,
		window("0 0 30 2 *", "UTC"):                                         "no such day",
		window("@daily", "UTC") + ", until: '2030-01-01T00:00:00Z'":         "not both",
		"reason: a, selector: {matchExpressions: [{key: a, operator: In}]}": operator,
		"reason: a, selector: {matchExpressions: [{key: a, operator: Exists, values: [b]}]}": operator,
		"reason: a, selector: {matchExpressions: [{key: a, operator: Is, values: [b]}]}":     operator,
	} {
		t.Run(spec, func(t *testing.T) {
			_, err := createFreeze(t, spec)
			wantRefusal(t, err, cause)
		})
	}
}

func TestFreezeThatIsAdmittedIsValidForTheManager(t *testing.T) {
	for _, spec := range []string{
		"reason: a", "reason: a, until: '2030-01-01T00:00:00+02:00', except: [remedy, shop/remedy]",
		"reason: a, selector: {matchLabels: {a: b}, matchExpressions: [{key: c, operator: NotIn, values: [d]}, {key: e, operator: Exists}]}",
		window("0 16 * * 5", "Europe/Berlin"), window("@weekly", "America/Argentina/Buenos_Aires"), window("0 0 * * 7", "UTC"),
		window(" */15 9-17  1,15 JAN-jun mon-FRI ", "Etc/GMT+2"), window("0 0 29 2 *", "UTC"),
	} {
		t.Run(spec, func(t *testing.T) {
			stored, err := createFreeze(t, spec)
			expect.NoError(t, err)
			var f v1alpha1.RunFreeze
			expect.NoError(t, yaml.Unmarshal(stored, &f))
			if holder := freeze.InForce(&f, time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)); holder != nil {
				expect.Equal(t, "its problem", holder.Problem, "")
			}
		})
	}
}
