package event

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
)

// A jsonValue is of a shape that only the sender knows. It is nil for null, and for what is not there.
type jsonValue = any

// decodeJSON keeps numbers as they were written, since a float would round an ID.
func decodeJSON(encoded []byte) (value jsonValue) {
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	if !json.Valid(encoded) || decoder.Decode(&value) != nil {
		return nil
	}
	return value
}

// member follows a path of keys and indexes, such as items.0.name.
func member(value jsonValue, path string) jsonValue {
	for step := range strings.SplitSeq(path, ".") {
		switch parent := value.(type) {
		case map[string]jsonValue:
			value = parent[step]
		case []jsonValue:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(parent) {
				return nil
			}
			value = parent[i]
		default:
			return nil
		}
	}
	return value
}

// textOf gives a string as it is, and anything else as JSON.
func textOf(value jsonValue) (_ string, found bool) {
	if plain, isString := value.(string); isString || value == nil {
		return plain, isString
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return strings.TrimSuffix(encoded.String(), "\n"), err == nil
}
