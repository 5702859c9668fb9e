// Command runner is the workload of the e2e suite. Its arguments are a script of
// verbs, which it carries out in order before it exits 0:
//
//	print TEXT               write a line
//	env                      write the environment
//	tag TEXT                 do nothing, but show TEXT in the node's process list
//	spawn RESOURCE MANIFEST  create an object that carries $RUNENGINE_LABEL
//	await CONFIGMAP          wait until that ConfigMap exists
//	await-term               wait for SIGTERM, which is otherwise ignored
//	message TEXT             write the termination message as it is
//	report JSON              write it through pkg/report
//	annotate TEXT            set the pod's report annotation
//	serve PORT BODY          answer every call with 503 and BODY, in the background
//	receive PORT             write the body of every call as a line, in the background
//	noise FILE BYTES         write that many bytes, always the same, that do not compress
//	sleep SECONDS
//	exit CODE
package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// badScript is an exit code that no test asks for.
const badScript = 99

type verb struct {
	arity int
	run   func(args []string) error
}

var terminated = make(chan os.Signal, 1)

var verbs = map[string]verb{
	"print":      {1, func(args []string) error { return say(args[0]) }},
	"env":        {0, func([]string) error { return say(strings.Join(os.Environ(), "\n")) }},
	"tag":        {1, func([]string) error { return nil }},
	"spawn":      {2, func(args []string) error { return spawn(args[0], args[1]) }},
	"await":      {1, func(args []string) error { return await(args[0]) }},
	"await-term": {0, func([]string) error { return awaitTerm() }},
	"message":    {1, func(args []string) error { return writeMessage(args[0]) }},
	"report":     {1, func(args []string) error { return writeReport(args[0]) }},
	"annotate":   {1, func(args []string) error { return annotate(args[0]) }},
	"serve":      {2, func(args []string) error { return serveUnready(args[0], args[1]) }},
	"receive":    {1, func(args []string) error { return receive(args[0]) }},
	"noise":      {2, func(args []string) error { return writeNoise(args[0], args[1]) }},
	"sleep":      {1, withNumber(func(n int) { time.Sleep(time.Duration(n) * time.Second) })},
	"exit":       {1, withNumber(os.Exit)},
}

func main() {
	signal.Notify(terminated, syscall.SIGTERM)
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "runner:", err)
		os.Exit(badScript)
	}
}

func run(script []string) error {
	for len(script) > 0 {
		name, rest := script[0], script[1:]
		v, known := verbs[name]
		if !known {
			return fmt.Errorf("unknown verb %q", name)
		}
		if len(rest) < v.arity {
			return fmt.Errorf("%s takes %d arguments", name, v.arity)
		}
		if err := v.run(rest[:v.arity]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		script = rest[v.arity:]
	}
	return nil
}

func say(line string) error {
	_, err := fmt.Println(line)
	return err
}

func awaitTerm() error {
	<-terminated
	return say("got SIGTERM")
}

func writeNoise(file, bytes string) error {
	size, err := strconv.Atoi(bytes)
	if err != nil {
		return err
	}
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content) // It never fails.
	return os.WriteFile(file, content, 0o644)
}

func withNumber(use func(int)) func([]string) error {
	return func(args []string) error {
		n, err := strconv.Atoi(args[0])
		if err != nil {
			return err
		}
		use(n)
		return nil
	}
}
