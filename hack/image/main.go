// Command image compiles Go programs for Linux and packs them as an image, with no
// container engine and no base image. It writes an archive, or pushes to a registry:
//
//	go run ./hack/image -name localhost/runengine/manager:dev -o manager.tar ./cmd/manager ./cmd/tools
//	go run ./hack/image -name registry.example/manager:v1 -arch amd64,arm64 -push ./cmd/manager ./cmd/tools
//
// The image holds one file for each package, named after it. The first is its entrypoint.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

func main() {
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	var (
		ref     = flag.String("name", "", "the image's name and tag")
		output  = flag.String("o", "", "the archive to write")
		pushing = flag.Bool("push", false, "push to the registry in -name, as logged in with Docker or Podman")
		arches  = flag.String("arch", runtime.GOARCH, "the architecture to compile for; with -push, a comma-separated list")
		user    = flag.String("user", "", "the UID:GID to run as (default root)")
		ldflags = flag.String("ldflags", "", "flags for the Go linker")
	)
	flag.Parse()
	if *ref == "" || *pushing == (*output != "") || flag.NArg() == 0 {
		return errors.New("usage: image -name NAME:TAG (-o ARCHIVE | -push) [flags] PACKAGE [PACKAGE ...]")
	}
	tag, err := name.NewTag(*ref)
	switch {
	case err != nil:
		return fmt.Errorf("-name: %w", err)
	case *pushing && strings.HasPrefix(*ref, "localhost/"):
		// The library would take it for a repository on Docker Hub.
		return fmt.Errorf("%s names no registry: set IMG to REGISTRY/REPOSITORY:TAG", *ref)
	case !*pushing && strings.Contains(*arches, ","):
		return errors.New("an archive holds one architecture")
	}

	var images []v1.Image
	for arch := range strings.SplitSeq(*arches, ",") {
		platform := v1.Platform{OS: "linux", Architecture: arch}
		var programs []program
		for _, pkg := range flag.Args() {
			binary, err := compile(ctx, pkg, platform, *ldflags)
			if err != nil {
				return err
			}
			programs = append(programs, program{name: filepath.Base(pkg), binary: binary})
		}
		image, err := pack(platform, *user, programs...)
		if err != nil {
			return err
		}
		images = append(images, image)
	}

	if *pushing {
		digest, err := push(ctx, tag, images)
		if err != nil {
			return err
		}
		fmt.Printf("%s@%s\n", tag, digest)
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(*output), 0o755); err != nil {
		return err
	}
	return tarball.WriteToFile(*output, tag, images[0])
}

// compile returns pkg as a static executable.
func compile(ctx context.Context, pkg string, platform v1.Platform, ldflags string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "image")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	path := filepath.Join(dir, "program")
	cmd := exec.CommandContext(ctx, "go", "build", "-ldflags", ldflags, "-o", path, pkg)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+platform.OS, "GOARCH="+platform.Architecture)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("compiling %s for %s: %w", pkg, platform, err)
	}
	return os.ReadFile(path)
}
