package follow

import (
	"slices"
	"testing"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/model/enginestate"
	"github.com/runengine/runengine/internal/plugin/plugintest"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestEachStepIsFollowedAsItComes(t *testing.T) {
	log, cluster, told := newQueueLog()
	log.All = true
	close(cluster.end)
	for _, engine := range []*v1alpha1.RunEngine{plugintest.Upgrade(plugintest.AfterBackup), plugintest.Upgrade(plugintest.InMigrate), plugintest.Upgrade()} {
		see(log, &engine.Status)
		finishCopies(t, log)
	}
	expect.Equal(t, "the headings", told.notes, []string{
		"Run 1, step backup, in pod p-1", "Run 1, step backup, attempt 2, in pod p-2", "Run 1, step migrate, in the pods of its workers", "Run 1, step verify, in pod p-4",
	})
	// Workers are followed side by side.
	slices.Sort(told.lines[2:4])
	expect.Equal(t, "the lines", told.lines, []string{"in p-1\n", "in p-2\n", "acme | in p-3\n", "globex | in p-3-w1\n", "in p-4\n"})
}

func TestALongQueueIsOnlyItsOwnSteps(t *testing.T) {
	log, _, _ := newQueueLog()
	status := &plugintest.Upgrade().Status
	status.Steps[1].Workers = enginestate.ShortQueue + 1
	see(log, status)
	for _, l := range log.logs.all {
		expect.Equal(t, "that "+l.pod+" is of a long queue", log.logs.isOfLongQueue(l), l.step == "migrate")
	}
}

func TestAnAttemptIsCountedWithinItsStepAfterTheStatusHasDroppedTheFirst(t *testing.T) {
	log, _, _ := newQueueLog()
	status := &plugintest.Upgrade().Status
	status.Attempts = status.Attempts[1:]
	see(log, status)
	expect.Equal(t, "its name", log.logs.nameOf(log.logs.all[0]), "Run 1, step backup, attempt 2")
}
