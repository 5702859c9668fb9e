package host

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"
)

// PerEngine is a map that passes share. Its values are replaced, never changed.
type PerEngine[T any] struct {
	mu     sync.Mutex
	values map[types.NamespacedName]T
}

// Get returns the zero value for an engine that has none.
func (m *PerEngine[T]) Get(engine types.NamespacedName) T {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.values[engine]
}

// Set replaces the engine's value.
func (m *PerEngine[T]) Set(engine types.NamespacedName, value T) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.values == nil {
		m.values = map[types.NamespacedName]T{}
	}
	m.values[engine] = value
}

// Forget removes the engine's value.
func (m *PerEngine[T]) Forget(engine types.NamespacedName) {
	m.ForgetIf(engine, func(T) bool { return true })
}

// ForgetIf removes it if it is of no more use.
func (m *PerEngine[T]) ForgetIf(engine types.NamespacedName, useless func(T) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if useless(m.values[engine]) {
		delete(m.values, engine)
	}
}
