package v1alpha1

import (
	"encoding/json"
	"strings"
)

// ParameterValue is a string, or a number or a boolean that was written without quotes. It
// remembers which, because YAML may have changed the latter: 1.10 to 1.1, or no to false.
// ---
// hack/crdgen opens its type. String gives its text.
// +kubebuilder:validation:Type=string
type ParameterValue string

// unquotedMark begins such a value. It is not UTF-8, so no decoded string has it.
const unquotedMark = "\xff"

// String is the value's text, however it was written.
func (v ParameterValue) String() string {
	return strings.TrimPrefix(string(v), unquotedMark)
}

// Unquoted reports whether the value was not written as a string.
func (v ParameterValue) Unquoted() bool {
	return strings.HasPrefix(string(v), unquotedMark)
}

// UnmarshalJSON takes any value, so that none can stop an informer.
func (v *ParameterValue) UnmarshalJSON(data []byte) error {
	if strings.HasPrefix(string(data), `"`) {
		return json.Unmarshal(data, (*string)(v))
	}
	*v = ParameterValue(unquotedMark + string(data))
	return nil
}

// MarshalJSON writes the value as it was read, since a request's must not change.
func (v ParameterValue) MarshalJSON() ([]byte, error) {
	if v.Unquoted() {
		return []byte(v.String()), nil
	}
	return json.Marshal(string(v))
}
