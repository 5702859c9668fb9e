package uibench

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/runengine/runengine/internal/testing/expect"
	"github.com/runengine/runengine/test/internal/browser"
	"github.com/runengine/runengine/test/internal/cluster"
)

// Lines of 50 bytes keep the log below the size at which a node rotates it. The pause keeps containerd from dropping its end.
const writeLog = `seq 100000 | sed 's/$/ copied a batch of orders to the new table/'; sleep 3`

// scrollThrough jumps through the log in 100 frames.
const scrollThrough = `(async () => {
	const list = document.querySelector('run-log .window');
	for (let i = 0; i < 100; i++) {
		list.scrollTop = list.scrollHeight * i / 100;
		await new Promise(requestAnimationFrame);
	}
	return true;
})()`

// longestTask is of those since the page was opened. The browser reports none of under 50 ms.
const longestTask = `(() => {
	const observer = new PerformanceObserver(() => {});
	observer.observe({type: 'longtask', buffered: true});
	return Math.max(0, ...observer.takeRecords().map(task => task.duration));
})()`

func BenchmarkLongLog(b *testing.B) {
	api, err := cluster.Connect()
	expect.NoError(b, err)
	p, name := buildPlugin(b, api.Path), "long-log-"+rand.String(5)
	run := p.command("run", name, "--namespace=default", "--image=busybox:1.36", "--", "sh", "-c", writeLog)
	if err := run.Run(); err != nil {
		b.Fatalf("%v: %s", err, run.Stderr)
	}
	address, end := p.serve()
	defer end()
	tab, times := browser.Start(b), timings{}
	statusHas := func(text string) string {
		return fmt.Sprintf("document.querySelector('run-log .status')?.textContent.includes(%q)", text)
	}
	tab.Open(address+"engine?namespace=default&name="+name).Shows("#latest", "Log")
	logPage := browser.Evaluate[string](tab, `document.querySelector('#latest [href*="tab=log"]').href`)

	for b.Loop() {
		began := time.Now()
		tab.Open(logPage)
		times.add("whole-log", painted(tab, statusHas("100,000 lines"), began))
		browser.Evaluate[bool](tab, scrollThrough)
		tab.Focus("#log-search").Type("9999")
		began = time.Now()
		times.add("search", painted(tab.Type("9"), statusHas("match 1 of 1")+" && document.querySelector('.current')?.textContent.includes('99999')", began))
		times.add("longest-task", browser.Evaluate[float64](tab, longestTask))
	}
	times.report(b)
}
