package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// endpoint is a server of the arena's, for what it serves beside the Kubernetes API.
type endpoint struct {
	client *http.Client
	url    string
}

func (e endpoint) call(ctx context.Context, method, path string, body io.Reader) (*bytes.Buffer, error) {
	call, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(e.url, "/")+path, body)
	if err != nil {
		return nil, err
	}
	response, err := e.client.Do(call)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer := &bytes.Buffer{}
	if _, err = answer.ReadFrom(response.Body); err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s: %s", call.URL, response.Status, answer)
	}
	return answer, err
}
