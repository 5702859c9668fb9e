package main

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

const registryUser, registryPassword = "ada", "right"

// loginToRegistry starts a registry on loopback, stores a login as Docker does, and returns a tag there.
func loginToRegistry(t *testing.T, password string) name.Tag {
	t.Helper()
	store := registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != registryUser || password != registryPassword {
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		store.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)

	host, dir := server.Listener.Addr().String(), t.TempDir()
	t.Setenv("DOCKER_CONFIG", dir)
	login := fmt.Appendf(nil, `{"auths":{%q:{"username":%q,"password":%q}}}`, host, registryUser, password)
	if err := os.WriteFile(filepath.Join(dir, "config.json"), login, 0o600); err != nil {
		t.Fatal(err)
	}
	tag, err := name.NewTag(host + "/manager:v1")
	if err != nil {
		t.Fatal(err)
	}
	return tag
}

func packFor(t *testing.T, platforms ...v1.Platform) []v1.Image {
	t.Helper()
	var images []v1.Image
	for _, platform := range platforms {
		image, err := pack(platform, "", program{name: "manager", binary: []byte(platform.Architecture)})
		if err != nil {
			t.Fatal(err)
		}
		images = append(images, image)
	}
	return images
}

var platforms = []v1.Platform{{OS: "linux", Architecture: "amd64"}, {OS: "linux", Architecture: "arm64"}}

func TestEachPlatformPullsItsOwnImageFromOneTag(t *testing.T) {
	tag := loginToRegistry(t, registryPassword)
	if _, err := push(t.Context(), tag, packFor(t, platforms...)); err != nil {
		t.Fatal(err)
	}

	for _, platform := range platforms {
		image, err := remote.Image(tag, remote.WithPlatform(platform), remote.WithAuthFromKeychain(authn.DefaultKeychain))
		if err != nil {
			t.Fatal(err)
		}
		config, err := image.ConfigFile()
		if err != nil {
			t.Fatal(err)
		}
		if !config.Platform().Equals(platform) {
			t.Errorf("%s pulled the image of %s", platform, config.Platform())
		}
	}
}

func TestPushWithAWrongLoginSaysSo(t *testing.T) {
	tag := loginToRegistry(t, "wrong")
	_, err := push(t.Context(), tag, packFor(t, platforms...))
	if err == nil || !strings.Contains(err.Error(), "401 Unauthorized") {
		t.Errorf("got %v, want the registry's refusal", err)
	}
}
