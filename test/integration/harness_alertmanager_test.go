package integration

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/runengine/runengine/internal/testing/expect"
)

var listening = regexp.MustCompile(`Listening on.* address=(127\.0\.0\.1:\d+)`)

// alertmanager is the real program, on loopback and with no gossip.
type alertmanager struct {
	w       *world
	address string
	logFile string
	stop    func()
}

// addAlertmanager has the guide's configuration, with the sender's files and address, and repeats each second.
func (s sender) addAlertmanager() *alertmanager {
	w := s.r.w
	w.t.Helper()
	folder := w.t.TempDir()
	token, file := filepath.Join(folder, "token"), filepath.Join(folder, "alertmanager.yml")
	configuration := w.readConfig("samples/alerts/alertmanager.yml")
	for original, here := range map[string]string{
		"https://runengine-relay.runengine-system.svc/namespaces/default": s.r.url + "/namespaces/" + w.namespace,
		"/var/run/secrets/kubernetes.io/serviceaccount/token":             token,
		"/etc/alertmanager/configmaps/runengine-relay-ca/ca.crt":          s.r.certificate.Certificate,
		"\nroute:\n": "\nroute:\n  group_wait: 0s\n  group_interval: 1s\n  repeat_interval: 1s\n",
	} {
		if !strings.Contains(configuration, original) {
			w.t.Fatalf("the sample lacks %q", original)
		}
		configuration = strings.Replace(configuration, original, here, 1)
	}
	w.must(os.WriteFile(token, []byte(s.token), 0o600))
	w.must(os.WriteFile(file, []byte(configuration), 0o600))

	a := &alertmanager{w: w, logFile: filepath.Join(folder, "log")}
	output, err := os.Create(a.logFile)
	w.must(err)
	defer output.Close()
	command := exec.CommandContext(w.ctx, "alertmanager", "--config.file="+file, "--storage.path="+folder, "--web.listen-address=127.0.0.1:0", "--cluster.listen-address=")
	command.Stderr = output
	w.must(command.Start())
	a.stop = func() {
		_ = command.Process.Kill() // It may have been stopped before.
		_ = command.Wait()
	}
	w.t.Cleanup(a.stop)
	a.address = a.awaitLog(listening)[1]
	return a
}

func (a *alertmanager) awaitLog(pattern *regexp.Regexp) (found []string) {
	a.w.t.Helper()
	expect.Eventually(a.w.t, "Alertmanager to log "+pattern.String(), func() error {
		text, err := os.ReadFile(a.logFile)
		a.w.must(err)
		found = pattern.FindStringSubmatch(string(text))
		return expect.That(found != nil, "it has logged:\n%s", text)
	})
	return found
}

// report is what Prometheus does.
func (a *alertmanager) report(alerts ...alert) {
	a.w.t.Helper()
	body, err := json.Marshal(alerts)
	a.w.must(err)
	call, err := http.NewRequestWithContext(a.w.ctx, http.MethodPost, "http://"+a.address+"/api/v2/alerts", bytes.NewReader(body))
	a.w.must(err)
	call.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(call)
	a.w.must(err)
	defer response.Body.Close()
	expect.Equal(a.w.t, "Alertmanager's answer", response.StatusCode, http.StatusOK)
}
