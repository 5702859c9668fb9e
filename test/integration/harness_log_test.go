package integration

import (
	"slices"
	"strings"
	"sync"
)

// sharedLog is the log of all managers, as controller-runtime has one logger for a process.
type sharedLog struct {
	mu    sync.Mutex
	lines []string
}

func (l *sharedLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = append(l.lines, string(line))
	return len(line), nil
}

func (l *sharedLog) errorsIn(namespace string) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return filter(l.lines, func(line string) bool {
		return strings.Contains(line, `"level":"error"`) && strings.Contains(line, `"`+namespace+`"`)
	})
}

func (l *sharedLog) has(text string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.lines, func(line string) bool { return strings.Contains(line, text) })
}
