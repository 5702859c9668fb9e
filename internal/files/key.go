package files

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
)

// KeyVariable is how the sidecar gets its Key.
const KeyVariable = "RUNENGINE_FILES_KEY"

const keyBytes = 32

// Key is what one pod's archive is encrypted with, in base64. Only the pod's spec has it.
type Key string

// NewKey returns a random one.
func NewKey() Key {
	key := make([]byte, keyBytes)
	rand.Read(key)
	return Key(base64.StdEncoding.EncodeToString(key))
}

// cipher takes random nonces, since a sidecar that is started again writes with the same key.
func (k Key) cipher() (cipher.AEAD, error) {
	key, err := base64.StdEncoding.DecodeString(string(k))
	if err != nil || len(key) != keyBytes {
		return nil, errors.New("the pod's sidecar has no valid key in " + KeyVariable)
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// place is sealed with each line, so that none can be dropped, moved or taken for the last.
func place(index int, last bool) []byte {
	return fmt.Append(nil, index, last)
}
