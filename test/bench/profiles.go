package main

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"
)

// profiler saves the profiles of a trial's API server and manager. It does nothing without a folder.
type profiler struct {
	// prefix is the files' path, but for their endings.
	prefix   string
	programs map[string]endpoint
}

// profileTo has the contender serve profiles, if it is the manager.
func (a *arena) profileTo(folder, title string) error {
	a.profiler = profiler{filepath.Join(folder, title), map[string]endpoint{"server": a.meter.server}}
	if err := os.MkdirAll(folder, 0o750); err != nil || a.name != ours {
		return err
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	a.command = append(slices.Clone(a.command), "--pprof-bind-address="+free.Addr().String())
	a.profiler.programs["manager"] = endpoint{http.DefaultClient, "http://" + free.Addr().String()}
	return free.Close()
}

// start profiles the CPU for the next ten seconds. The function that it returns adds the heap.
func (p profiler) start(ctx context.Context) (finish func() error) {
	cpu := p.save(ctx, "cpu", "profile?seconds=10")
	return func() error { return errors.Join(cpu.Wait(), p.save(ctx, "heap", "heap").Wait()) }
}

func (p profiler) save(ctx context.Context, kind, path string) *errgroup.Group {
	saving := &errgroup.Group{}
	for name, program := range p.programs {
		saving.Go(func() error {
			profile, err := program.call(ctx, http.MethodGet, "/debug/pprof/"+path, nil)
			if err != nil {
				return err
			}
			return os.WriteFile(p.prefix+"-"+name+"."+kind, profile.Bytes(), 0o600)
		})
	}
	return saving
}
