package trim

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Digests are stored. If one of these changes, an upgrade reruns people's migrations:
// never update them to make this pass.
func TestConfigDigestsNeverChange(t *testing.T) {
	data := map[string][]byte{"a": []byte("1"), "empty": nil}
	for name, digest := range map[string][2]string{
		"ConfigMap": {DataDigest(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{UID: "x"}, Data: map[string]string{"a": "1", "empty": ""}}), "af02a4ca0d69156c423c7259"},
		"binary":    {DataDigest(&corev1.ConfigMap{BinaryData: data}), "af02a4ca0d69156c423c7259"},
		"Secret":    {DataDigest(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{UID: "x"}, Data: data}), "b607f519ee45b1476657f2da"},
	} {
		if digest[0] != digest[1] {
			t.Errorf("%s: got %s, want %s", name, digest[0], digest[1])
		}
	}
}

func TestATrimmedSecretKeepsItsDigestAndNoData(t *testing.T) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{UID: "x"}, Data: map[string][]byte{"password": []byte("hunter2")}}
	trimmed := Object(Object(secret)).(*corev1.Secret)
	if len(trimmed.Data) > 0 || DataDigest(trimmed) != DataDigest(secret) {
		t.Errorf("got %v with the digest %s, want no data and %s", trimmed.Data, DataDigest(trimmed), DataDigest(secret))
	}
}
