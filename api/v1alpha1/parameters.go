package v1alpha1

import (
	"encoding/json"
	"strings"
)

// Parameter is a value that a RunRequest may give, and that the run gets as a variable.
// ---
// The schema's rules cannot read default and enum, which have no type. The admission policy checks them, and so does the manager.
type Parameter struct {
	// name is also the variable's, in every container of the runner and teardown pods.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:XValidation:rule="self.matches('^[A-Za-z_][A-Za-z0-9_]*$') && !self.startsWith('RUNENGINE_')",message="use letters, digits and underscores, and begin with neither a digit nor RUNENGINE_"
	// +required
	Name string `json:"name"`

	// description tells the requester what the value is for.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Description string `json:"description,omitempty"`

	// type is "String", "Integer" or "Boolean". A value of the last two may be written without quotes.
	// +kubebuilder:default=String
	// +optional
	Type ParameterType `json:"type,omitempty"`

	// default is for a run that is given no value. Without it, only a request can start a run.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Default *ParameterValue `json:"default,omitempty"`

	// enum lists up to 32 values, one of which must be given.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=128
	// +listType=set
	// +optional
	Enum []ParameterValue `json:"enum,omitempty"`

	// pattern is a regular expression in Go's syntax (RE2) that the whole value must match.
	// ---
	// Repeat counts and (?i) can make it costly to compile, so those are left to the manager, which measures first.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	// +kubebuilder:validation:XValidation:rule="self.matches('[{]|[(][?][msU]*i') || ''.find(self) == ''",message="give a regular expression in RE2 syntax"
	// +optional
	Pattern string `json:"pattern,omitempty"`

	// maxLength is the most characters that a value may have, from 1 to 4096. The default is 1024.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=4096
	// +optional
	MaxLength *int32 `json:"maxLength,omitempty"`
}

// ParameterType is what a parameter's value must look like.
// +kubebuilder:validation:Enum=String;Integer;Boolean
type ParameterType string

// The values of a parameter's type.
const (
	ParameterString  ParameterType = "String"
	ParameterInteger ParameterType = "Integer"
	ParameterBoolean ParameterType = "Boolean"
)

// ApprovalSpec lets only approved requests start a run.
type ApprovalSpec struct {
	// count is how many people other than the requester must approve, from 1 to 5.
	// +kubebuilder:default=1
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=5
	// +optional
	Count *int32 `json:"count,omitempty"`

	// expiresAfterSeconds rejects a request whose run has not begun this long after it
	// was made, approved or not. The default is a day.
	// +kubebuilder:default=86400
	// +kubebuilder:validation:Minimum=1
	// +optional
	ExpiresAfterSeconds *int32 `json:"expiresAfterSeconds,omitempty"`
}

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
