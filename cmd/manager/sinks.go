package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	// The image has no certificate authorities, and sinks speak HTTPS.
	_ "golang.org/x/crypto/x509roots/fallback"

	"github.com/runengine/runengine/internal/manager/sinks"
)

func readSinks(path string) ([]sinks.Sink, error) {
	if path == "" {
		return nil, nil
	}
	if strings.Contains(path, "://") {
		return nil, errors.New("give the name of a file that lists the sinks, not a URL")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	all, err := sinks.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return all, nil
}
