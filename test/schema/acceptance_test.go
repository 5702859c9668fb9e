package schema

import (
	"reflect"
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/diff"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
	"github.com/runengine/runengine/internal/testing/expect"
)

func TestWhatAJobAcceptsInATemplateIsAccepted(t *testing.T) {
	const claim = "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}"
	tests := []struct {
		name, spec string
		// createOnly leaves out server-side apply, where a Job refuses repeated keys
		// and an engine refuses a null among the values of a map.
		createOnly bool
		// jobsSince is the first minor version of Kubernetes whose Jobs accept it, if the oldest supported one does not.
		jobsSince uint
	}{
		{name: "fractional CPU", spec: withContainer("resources: {limits: {cpu: 0.5}}")},
		{name: "every form of quantity", spec: withContainer(`resources: {requests: {cpu: 100m, memory: "129e6", ephemeral-storage: 1.5Gi}, limits: {cpu: 2, memory: 1G}}`)},
		{name: "empty resources", spec: withContainer("resources: {}")},
		{name: "named and numbered ports", spec: withContainer("livenessProbe: {tcpSocket: {port: http}}, readinessProbe: {httpGet: {port: 8080}}")},
		{name: "native sidecar", spec: withPod("initContainers: [{name: proxy, image: envoy, restartPolicy: Always}]")},

		{name: "null creationTimestamp", spec: withMetadata("creationTimestamp: null")},
		{name: "generateName", spec: withMetadata("generateName: migrate-")},
		{name: "metadata copied from a pod", spec: withMetadata(`name: a, namespace: b, uid: c, resourceVersion: "1", generation: 1, creationTimestamp: "2026-01-01T00:00:00Z", ownerReferences: [{apiVersion: v1, kind: Pod, name: d, uid: e, controller: true}]`)},
		{name: "claim metadata", spec: withPod("volumes: [{name: v, ephemeral: {volumeClaimTemplate: {metadata: {creationTimestamp: null, labels: {app: cart}}, " + claim + "}}}]")},

		{name: "null maps", spec: withMetadata("labels: null, annotations: null")},
		{name: "null container fields", spec: withContainer("env: null, resources: null, args: null, restartPolicy: null, restartPolicyRules: null"), jobsSince: 34},
		{name: "null pod fields", spec: withPod("initContainers: null, nodeSelector: null, priority: null, volumes: [{name: v, emptyDir: null}]")},
		{name: "null variable", spec: withContainer("env: [{name: A, value: null}]")},
		{name: "null label", spec: withMetadata("labels: {app: null}"), createOnly: true},

		{name: "repeated variable", spec: withContainer("env: [{name: A, value: one}, {name: A, value: two}]"), createOnly: true},
		{name: "repeated port", spec: withContainer("ports: [{name: http, containerPort: 80}, {name: metrics, containerPort: 80}]"), createOnly: true},
		{name: "repeated pull secret", spec: withPod("imagePullSecrets: [{name: registry}, {name: registry}]"), createOnly: true},
		{name: "repeated host alias", spec: withPod("hostAliases: [{ip: 127.0.0.1, hostnames: [a]}, {ip: 127.0.0.1, hostnames: [b]}]"), createOnly: true},

		{name: "header without a value", spec: withContainer("readinessProbe: {httpGet: {port: 80, httpHeaders: [{name: Accept}]}}")},
		{name: "sleep without seconds", spec: withContainer("lifecycle: {preStop: {sleep: {}}}"), jobsSince: 33},
		{name: "sysctl without a value", spec: withPod("securityContext: {sysctls: [{name: net.ipv4.ip_local_reserved_ports}]}")},
		{name: "weight without a preference", spec: withPod("affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}")},
		{name: "iSCSI without a LUN", spec: withPod(`volumes: [{name: v, iscsi: {targetPortal: 127.0.0.1, iqn: "iqn.2001-04.com.example:storage"}}]`)},
		{name: "ScaleIO without a secret", spec: withPod("volumes: [{name: v, scaleIO: {gateway: a, system: b, volumeName: c}}]")},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if _, err := dryRunCreate(t, jobs, job(dryRunName, test.spec)); err != nil && kubernetesMinor >= test.jobsSince {
				t.Fatalf("a Job refuses it too: %v", err)
			}
			created, err := dryRunCreate(t, engines, engine(dryRunName, test.spec))
			expect.NoError(t, err)
			mustDecode(t, created)
			if test.createOnly {
				return
			}
			applied, err := dryRunServerSideApply(t, engines, engine(dryRunName, test.spec))
			if err != nil {
				t.Fatalf("server-side apply: %v", err)
			}
			wantSameSpec(t, mustDecode(t, applied), mustDecode(t, created))
		})
	}
}

func TestGoodSpecsAreStoredAsWritten(t *testing.T) {
	tests := []struct{ name, spec string }{
		{"referenced template", "podTemplateRef: {name: shared.v2}"},
		{"no image, for the manager's default", "template: {spec: {containers: [{name: runner}]}}"},
		{"container that never restarts", withContainer("restartPolicy: Never")},
		{"template labels and annotations", withMetadata("labels: {app: cart}, annotations: {note: kept}")},
		{"claim labels", withPod("volumes: [{name: v, ephemeral: {volumeClaimTemplate: {metadata: {labels: {app: cart}}, spec: {}}}}]")},
		{"order of repeated variables", withContainer("env: [{name: A, value: one}, {name: B, value: $(A)}, {name: A, value: two}]")},
		{"lowest numbers", plainTemplate + ", timeoutSeconds: 1, ttlSecondsAfterFinished: 0, historyLimit: 0, cleanup: {gracePeriodSeconds: 0, stuckAfterSeconds: 0}"},
		{"highest numbers", plainTemplate + ", timeoutSeconds: 2147483647, historyLimit: 20"},
		{"retries turned off", plainTemplate + ", retry: {limit: 0, startLimit: 0, backoffSeconds: 0, maxBackoffSeconds: 0}, degradedAfterSeconds: 0"},
		{"retry rules", plainTemplate + ", retry: {limit: 2, when: [{reason: Disrupted}, {reason: RunnerFailed, exitCodes: [75, 76]}]}"},
		{"pod check", plainTemplate + `, podChecks: [{name: a, source: Event, reason: "Failed.*", message: secret, inverse: true, gracePeriodSeconds: 60, action: Retry, appliesTo: AllPods}]`},
		{"steps and targets", plainTemplate + ", steps: [{name: inject}, {name: verify_2.b}], targets: [{group: apps, kind: Deployment, namespace: shop, names: [cart]}, {kind: Pod, selector: {matchLabels: {app: cart}}}]"},
		{"teardown and resources", plainTemplate + `, cleanup: {resources: [{resource: configmaps}, {group: networking.k8s.io, resource: networkpolicies}], teardown: {command: [/undo], args: [], env: [], image: ""}}`},
		{"both triggers", plainTemplate + ", rerunOn: [SpecChange, ConfigChange], rerunPolicy: Replace"},
		{"no triggers beside a runID", plainTemplate + ", rerunOn: [], runID: v1"},
		{"runID in any script", plainTemplate + `, runID: "v2.4.1+größe 版", rerunPolicy: Replace`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			manifest := engine(dryRunName, test.spec)
			created, err := dryRunCreate(t, engines, manifest)
			expect.NoError(t, err)
			// Laying the manifest over the result changes it only if something was lost.
			got, want := mustDecode(t, created), mustDecode(t, created)
			expect.NoError(t, yaml.UnmarshalStrict([]byte(manifest), &want))
			wantSameSpec(t, got, want)
		})
	}
}

func TestANewEngineHasDefaultsAndAStatusThatIsBehind(t *testing.T) {
	store(t, "defaults", "podTemplateRef: {name: shared}")
	got := mustDecode(t, []byte(mustKubectl(t, "", "get", "re", "defaults", "-o", "json")))

	wantSameSpec(t, got, v1alpha1.RunEngine{Spec: v1alpha1.RunEngineSpec{
		EngineState:          v1alpha1.EngineStateActive,
		RerunPolicy:          v1alpha1.RerunPolicyQueue,
		PodTemplateRef:       &v1alpha1.PodTemplateReference{Name: "shared"},
		HistoryLimit:         new(int32(5)),
		DegradedAfterSeconds: new(int32(300)),
		Retry:                v1alpha1.RetrySpec{Limit: new(int32(0)), StartLimit: new(int32(3)), BackoffSeconds: new(int32(10)), MaxBackoffSeconds: new(int32(300))},
		Cleanup: v1alpha1.CleanupSpec{
			Policy:            v1alpha1.CleanupPolicyRetain,
			Mode:              v1alpha1.CleanupModeGraceful,
			StuckAfterSeconds: new(int32(180)),
		},
	}})
	want := v1alpha1.RunEngineStatus{
		ObservedGeneration: -1,
		Phase:              v1alpha1.PhaseInitialized,
		Reason:             v1alpha1.ReasonAccepted,
		Message:            "Waiting for the manager's first report.",
	}
	if !reflect.DeepEqual(got.Status, want) {
		t.Errorf("status differs:\n%s", diff.Diff(want, got.Status))
	}
}

func wantSameSpec(t *testing.T, got, want v1alpha1.RunEngine) {
	t.Helper()
	if !equality.Semantic.DeepEqual(got.Spec, want.Spec) {
		t.Errorf("spec differs:\n%s", diff.Diff(want.Spec, got.Spec))
	}
}
