package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// A program is a static executable.
type program struct {
	name   string
	binary []byte
}

// pack returns an image that runs the first program, with a layer for each.
// It holds no timestamps, so the same programs give the same digest.
func pack(platform v1.Platform, user string, programs ...program) (v1.Image, error) {
	var layers []v1.Layer
	for i, p := range programs {
		if slices.ContainsFunc(programs[:i], func(earlier program) bool { return earlier.name == p.name }) {
			return nil, fmt.Errorf("two programs are named %s", p.name)
		}
		layer, err := layerOf(p)
		if err != nil {
			return nil, fmt.Errorf("packing %s: %w", p.name, err)
		}
		layers = append(layers, layer)
	}
	base, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS:           platform.OS,
		Architecture: platform.Architecture,
		RootFS:       v1.RootFS{Type: "layers"},
		Config:       v1.Config{Entrypoint: []string{"/" + programs[0].name}, User: user},
	})
	if err != nil {
		return nil, fmt.Errorf("configuring the image of %s: %w", programs[0].name, err)
	}
	return mutate.AppendLayers(base, layers...)
}

func layerOf(p program) (v1.Layer, error) {
	var buf bytes.Buffer
	w := tar.NewWriter(&buf)
	if err := w.WriteHeader(&tar.Header{Name: p.name, Mode: 0o755, Size: int64(len(p.binary))}); err != nil {
		return nil, err
	}
	_, err := w.Write(p.binary)
	if err := errors.Join(err, w.Close()); err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(buf.Bytes())), nil }
	return tarball.LayerFromOpener(open, tarball.WithCompressedCaching)
}
