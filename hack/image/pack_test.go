package main

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
)

func TestImageRunsItsFirstProgramAsTheGivenUser(t *testing.T) {
	platform := v1.Platform{OS: "linux", Architecture: "arm64"}
	image, err := pack(platform, "65532:65532", program{"manager", []byte("code")}, program{"tools", []byte("more code")})
	if err != nil {
		t.Fatal(err)
	}

	file, err := image.ConfigFile()
	if err != nil {
		t.Fatal(err)
	}
	if !file.Platform().Equals(platform) {
		t.Errorf("platform is %s, want %s", file.Platform(), platform)
	}
	if c := file.Config; c.User != "65532:65532" || !slices.Equal(c.Entrypoint, []string{"/manager"}) {
		t.Errorf("runs %q as %q, want /manager as 65532:65532", c.Entrypoint, c.User)
	}

	root := mutate.Extract(image)
	defer root.Close()
	files := tar.NewReader(root)
	held := map[string]string{}
	for {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			t.Fatal(err)
		}
		content, err := io.ReadAll(files)
		if err != nil {
			t.Fatal(err)
		}
		held[header.Name] = fmt.Sprintf("%o %s", header.Mode, content)
	}
	if want := map[string]string{"manager": "755 code", "tools": "755 more code"}; !maps.Equal(held, want) {
		t.Errorf("holds %q, want %q", held, want)
	}
}

func TestTwoProgramsOfOneNameAreRefused(t *testing.T) {
	if _, err := pack(v1.Platform{OS: "linux"}, "", program{name: "manager"}, program{name: "manager"}); err == nil {
		t.Error("the second has replaced the first")
	}
}
