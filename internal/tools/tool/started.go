package tool

import (
	"errors"
	"io/fs"
	"os"
)

// Started is the path of the file by which a guard tells its startup probe that a check has passed.
type Started string

// Set lets the probe pass.
func (s Started) Set() error {
	return os.WriteFile(string(s), nil, 0o644)
}

// Clear makes the probe fail. The file outlives a container that the kubelet restarts.
func (s Started) Clear() error {
	if err := os.Remove(string(s)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// IsSet is the probe.
func (s Started) IsSet() bool {
	_, err := os.Stat(string(s))
	return err == nil
}
