package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"time"
)

func serveUnready(port, body string) error {
	return serve(port, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusServiceUnavailable)
		fmt.Fprint(w, body)
	})
}

func receive(port string) error {
	return serve(port, func(w http.ResponseWriter, r *http.Request) {
		if body, err := io.ReadAll(r.Body); err != nil || say(string(body)) != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	})
}

func serve(port string, handler http.HandlerFunc) error {
	listener, err := net.Listen("tcp", ":"+port)
	if err != nil {
		return err
	}
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: handler}
	go func() { fmt.Fprintln(os.Stderr, "runner:", server.Serve(listener)) }()
	return nil
}
