package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// RunFreeze holds every run of its namespace that has not started, until it ends or is deleted.
// One in the manager's namespace for cluster locks holds those of all namespaces.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=rf
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.spec.reason`
// +kubebuilder:printcolumn:name="Until",type=string,JSONPath=`.spec.until`
// +kubebuilder:printcolumn:name="Window",type=string,JSONPath=`.spec.window.cron`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type RunFreeze struct {
	metav1.TypeMeta `json:",inline"`

	// metadata is the standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// spec says which runs are held, when, and why.
	// +required
	Spec RunFreezeSpec `json:"spec"`
}

// RunFreezeList is a list of freezes.
//
// +kubebuilder:object:root=true
type RunFreezeList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`

	Items []RunFreeze `json:"items"`
}

// RunFreezeSpec says which runs are held, when, and why.
//
// +kubebuilder:validation:XValidation:rule="!has(self.until) || !has(self.window)",message="give until or window, not both"
type RunFreezeSpec struct {
	// reason is shown by each run that is held.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=200
	// +required
	Reason string `json:"reason"`

	// selector picks engines by their labels, and managed Jobs by the Job's. The default is all.
	// It has up to 32 expressions.
	// +kubebuilder:validation:XValidation:rule="!has(self.matchExpressions) || self.matchExpressions.all(e, has(e.values) && size(e.values) > 0 ? e.operator == 'In' || e.operator == 'NotIn' : e.operator == 'Exists' || e.operator == 'DoesNotExist')",message="an operator is In or NotIn with values, or Exists or DoesNotExist without"
	// +optional
	Selector *metav1.LabelSelector `json:"selector,omitempty"`

	// except lists up to 100 engines, Jobs or series that are not held, each as NAME or NAMESPACE/NAME.
	// +kubebuilder:validation:MaxItems=100
	// +kubebuilder:validation:items:MaxLength=317
	// +kubebuilder:validation:items:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?/)?[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`
	// +listType=set
	// +optional
	Except []string `json:"except,omitempty"`

	// until is when the freeze ends. With neither this nor window, it lasts until it is deleted.
	// +optional
	Until *metav1.Time `json:"until,omitempty"`

	// window makes the freeze one that comes and goes.
	// +optional
	Window *FreezeWindow `json:"window,omitempty"`
}

// FreezeWindow is a stretch of time that begins at each tick of a cron expression.
type FreezeWindow struct {
	// cron says when a window begins. It is written as for a CronJob, such as "0 16 * * 5".
	// +kubebuilder:validation:MaxLength=128
	// +kubebuilder:validation:XValidation:rule="self.matches('(?i)^ *(@(yearly|annually|monthly|weekly|daily|midnight|hourly)|([*?]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/0*[1-9][0-9]*)?(,([*?]|([0-5]?[0-9])(-([0-5]?[0-9]))?)(/0*[1-9][0-9]*)?)* +([*?]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/0*[1-9][0-9]*)?(,([*?]|([01]?[0-9]|2[0-3])(-([01]?[0-9]|2[0-3]))?)(/0*[1-9][0-9]*)?)* +([*?]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/0*[1-9][0-9]*)?(,([*?]|(0?[1-9]|[12][0-9]|3[01])(-(0?[1-9]|[12][0-9]|3[01]))?)(/0*[1-9][0-9]*)?)* +([*?]|(0?[1-9]|1[0-2]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(-(0?[1-9]|1[0-2]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))?)(/0*[1-9][0-9]*)?(,([*?]|(0?[1-9]|1[0-2]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(-(0?[1-9]|1[0-2]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))?)(/0*[1-9][0-9]*)?)* +([*?]|(0?[0-7]|sun|mon|tue|wed|thu|fri|sat)(-(0?[0-7]|sun|mon|tue|wed|thu|fri|sat))?)(/0*[1-9][0-9]*)?(,([*?]|(0?[0-7]|sun|mon|tue|wed|thu|fri|sat)(-(0?[0-7]|sun|mon|tue|wed|thu|fri|sat))?)(/0*[1-9][0-9]*)?)*) *$')",message="write five fields (minute 0-59, hour 0-23, day 1-31, month 1-12, weekday 0-7), as in 0 16 * * 5, or a name such as @daily; a zone goes in timeZone"
	// +kubebuilder:validation:XValidation:rule="!self.matches('(?i)^ *([^ ]+ +){2}(3[01] +(0?2|feb)|31 +(0?[469]|11|apr|jun|sep|nov)) +[*?] *$')",message="that month has no such day, so the window would never begin"
	// +required
	Cron string `json:"cron"`

	// timeZone is a name from the IANA database, such as Europe/Berlin. The default is UTC.
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:XValidation:rule="self.matches('^[A-Z][-+_/A-Za-z0-9]*$') && self != 'Local' && timestamp(0).getHours(self) >= 0",message="give a zone of the IANA database, such as Europe/Berlin"
	// +optional
	TimeZone string `json:"timeZone,omitempty"`

	// durationSeconds is how long each window lasts, up to 366 days.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=31622400
	// +required
	DurationSeconds int32 `json:"durationSeconds"`
}

// FreezeStatus is about the freezes that have held a run.
type FreezeStatus struct {
	// holder is set while one does. Of several, it is the one that ends last.
	// +optional
	Holder *FreezeHolder `json:"holder,omitempty"`

	// since is when the run came to a standstill. It is unset while a queue still has workers under way.
	// +optional
	Since *metav1.Time `json:"since,omitempty"`

	// thawTime is when the run last went on.
	// +optional
	ThawTime *metav1.Time `json:"thawTime,omitempty"`

	// heldSeconds is how long the run has stood still before, which timeoutSeconds leaves out.
	// +optional
	HeldSeconds int32 `json:"heldSeconds,omitempty"`
}

// FreezeHolder is a RunFreeze that is in force.
type FreezeHolder struct {
	// name is the RunFreeze's.
	// +required
	Name string `json:"name"`

	// namespace is the RunFreeze's.
	// +required
	Namespace string `json:"namespace"`

	// reason is the RunFreeze's.
	// +optional
	Reason string `json:"reason,omitempty"`

	// until is when it, or its present window, ends.
	// +optional
	Until *metav1.Time `json:"until,omitempty"`

	// problem says what is not valid in it. It then holds runs until it is corrected.
	// +optional
	Problem string `json:"problem,omitempty"`
}
