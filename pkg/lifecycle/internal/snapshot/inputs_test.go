package snapshot

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/runengine/runengine/api/v1alpha1"
)

// Digests are stored. If one of these changes, an upgrade reruns people's migrations:
// never update them to make this pass.
func TestDigestsNeverChange(t *testing.T) {
	const manifest = `
rerunOn: [SpecChange]
runnerContainer: main
env: [{name: A, valueFrom: {secretKeyRef: {name: s, key: k, optional: false}}}]
steps: [{name: one}]
targets: [{group: apps, kind: Deployment, names: [cart]}, {kind: Pod, selector: {matchLabels: {a: b}}}]
podChecks: [{name: c, source: Silent, action: Fail, appliesTo: Runner}]
cleanup:
  resources: [{resource: configmaps}]
  teardown: {command: [/undo], timeoutSeconds: 300}
template:
  metadata: {labels: {app: db}, annotations: {note: "<é>"}}
  spec:
    serviceAccountName: migrate
    terminationGracePeriodSeconds: 0
    securityContext: {runAsUser: 0, seccompProfile: {type: RuntimeDefault}}
    tolerations: [{key: k, operator: Exists}]
    affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: k, operator: Exists}]}]}}}
    initContainers: [{name: proxy, image: proxy, restartPolicy: Always, startupProbe: {tcpSocket: {port: 80}}}]
    containers:
    - name: main
      image: db:1
      args: [up, ""]
      ports: [{name: http, containerPort: 80}]
      envFrom: [{configMapRef: {name: c}}]
      resources: {requests: {cpu: 0.5, memory: 1024Mi}}
      readinessProbe: {httpGet: {port: http}}
      volumeMounts: [{name: a, mountPath: /a}]
    volumes:
    - {name: a, emptyDir: {}}
    - {name: b, projected: {sources: [{secret: {name: s}}]}}
    - {name: c, ephemeral: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 1G}}}}}}
`
	engine := &v1alpha1.RunEngine{}
	if err := yaml.UnmarshalStrict([]byte(manifest), &engine.Spec); err != nil {
		t.Fatal(err)
	}
	_, in := PresentInputs(&engine.Spec, nil)
	for name, digest := range map[string][2]string{
		"run":          {in.Digests.Run, "363bf3db02c320ff0f62a996"},
		"engine":       {in.Digests.Engine, "adf31412440782694668f819"},
		"spec":         {in.Rerun.Spec, "81bfd96424583d43dd3e4e10"},
		"empty fields": {in.Digests.EmptyFields, "1bcdad6711d5bc513e02c63d"},
	} {
		if digest[0] != digest[1] {
			t.Errorf("%s: got %s, want %s", name, digest[0], digest[1])
		}
	}
}

// Markers from before there was spec.job hold the digest of a spec without it.
func TestAJobsRulesAreNoPartOfItsWork(t *testing.T) {
	work := func(job *v1alpha1.JobRules, workers *v1alpha1.WorkersSpec) string {
		_, present := PresentInputs(&v1alpha1.RunEngineSpec{RunID: "1", Template: &corev1.PodTemplateSpec{}, Job: job, Workers: workers}, nil)
		return present.Digests.Work
	}
	three := &v1alpha1.WorkersSpec{Count: 3, OnFailure: v1alpha1.OnFailureAbort}
	for name, same := range map[string][2]string{
		"one pod":                 {work(&v1alpha1.JobRules{RestartInPlace: true}, nil), work(nil, nil)},
		"one with no completions": {work(&v1alpha1.JobRules{UntilFirstSuccess: true}, &v1alpha1.WorkersSpec{Count: 1}), work(nil, nil)},
		"three":                   {work(&v1alpha1.JobRules{}, three), work(nil, &v1alpha1.WorkersSpec{Count: 3})},
	} {
		if same[0] != same[1] {
			t.Errorf("%s: the digest is %s, and was %s", name, same[0], same[1])
		}
	}
}
