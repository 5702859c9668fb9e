// Package digest identifies values by their content.
package digest

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
)

// Of returns a digest of value's JSON form. Digests are stored and a changed one
// can start a run, so field order, nulls and empty collections do not count:
// they differ between releases of the Kubernetes types.
//
// It panics if value's type has no JSON form.
func Of[T any](value T) string {
	encoded, err := canonical(value)
	if err != nil {
		panic(fmt.Errorf("digest of %T: %w", value, err))
	}
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:12])
}

func canonical[T any](value T) ([]byte, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return nil, err
	}
	prune(tree)
	return json.Marshal(tree)
}

// prune drops the empty fields below node, and reports whether node is then empty.
func prune(node any) bool {
	switch node := node.(type) {
	case map[string]any:
		for key, child := range node {
			if prune(child) {
				delete(node, key)
			}
		}
		return len(node) == 0
	case []any:
		for _, child := range node {
			prune(child)
		}
		return len(node) == 0
	}
	return node == nil
}
