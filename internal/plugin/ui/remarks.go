package ui

import (
	"sync"
	"time"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/plugin/describe"
)

// remarks is the follow.Listener that keeps what the plugin would say on stderr.
type remarks struct {
	mu   sync.Mutex
	said []string
}

func (r *remarks) all() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.said
}

func (r *remarks) Note(message string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.said = append(r.said, message)
}

func (r *remarks) Warn(message string)                   { r.Note(message) }
func (r *remarks) Quote(output string)                   { r.Note(output) }
func (r *remarks) News(_ v1alpha1.Phase, message string) { r.Note(message) }
func (r *remarks) WarnOf(problem string, cause error) {
	r.Note(problem + ": " + describe.Error(cause) + ".")
}

// It follows no run, so these are never called.
func (*remarks) RunnerLine([]byte)                      {}
func (*remarks) TeardownLine([]byte)                    {}
func (*remarks) Progress(v1alpha1.Phase, time.Duration) {}
