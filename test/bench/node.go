package main

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/runengine/runengine/internal/model/podstatus"
	"github.com/runengine/runengine/internal/testing/podtest"
)

// script is a pod's command.
type script string

const (
	exitAtOnce script = "exit-at-once"
	// dieSlowly runs until it is deleted, and then for dyingTime.
	dieSlowly script = "die-slowly"
	dyingTime        = 3 * time.Second
)

// node plays the scheduler and the kubelet.
type node struct {
	client client.Client
	work   workqueue.TypedDelayingInterface[*corev1.Pod]
	// placed and doomed belong to the informer's goroutine.
	placed, doomed map[types.UID]bool
	started        atomic.Int64
	exited         atomic.Int64
	lastStart      atomic.Pointer[time.Time]

	timing   sync.Mutex
	lastExit time.Time
	// gaps are the milliseconds from the latest exit to each new pod.
	gaps []float64
}

func startNode(ctx context.Context, c client.Client, fail func(error)) *node {
	n := &node{client: c, work: workqueue.NewTypedDelayingQueueWithConfig(workqueue.TypedDelayingQueueConfig[*corev1.Pod]{}), placed: map[types.UID]bool{}, doomed: map[types.UID]bool{}}
	context.AfterFunc(ctx, n.work.ShutDown)
	for range clients {
		go func() {
			for pod, closed := n.work.Get(); !closed; pod, closed = n.work.Get() {
				if err := n.serve(ctx, pod.DeepCopy()); err != nil {
					fail(fmt.Errorf("playing the node for pod %s: %w", pod.Name, err))
				}
				n.work.Done(pod)
			}
		}()
	}
	return n
}

func (n *node) see(pod *corev1.Pod) {
	switch {
	case pod.Spec.NodeName == "" && !n.placed[pod.UID]:
		n.placed[pod.UID] = true
		n.noteGap()
		n.work.Add(pod)
	case pod.DeletionTimestamp != nil && !podstatus.Dead(pod) && !n.doomed[pod.UID]:
		n.doomed[pod.UID] = true
		n.work.AddAfter(pod, dyingTime)
	}
}

func (n *node) noteGap() {
	n.timing.Lock()
	defer n.timing.Unlock()
	n.gaps = append(n.gaps, milliseconds(time.Since(n.lastExit)))
}

func (n *node) noteExit() {
	n.timing.Lock()
	defer n.timing.Unlock()
	n.lastExit = time.Now()
}

// takeGaps returns those since it was last called.
func (n *node) takeGaps() (gaps []float64) {
	n.timing.Lock()
	defer n.timing.Unlock()
	gaps, n.gaps = n.gaps, nil
	return gaps
}

func (n *node) serve(ctx context.Context, pod *corev1.Pod) error {
	if pod.DeletionTimestamp != nil {
		if err := n.exit(ctx, pod, corev1.PodFailed, 143); err != nil {
			return err
		}
		return client.IgnoreNotFound(n.client.Delete(ctx, pod, client.GracePeriodSeconds(0)))
	}
	binding := &corev1.Binding{Target: corev1.ObjectReference{Kind: "Node", Name: "node"}}
	if err := n.client.SubResource("binding").Create(ctx, pod, binding); err != nil {
		return err
	}
	running := podtest.Started(pod.Spec.Containers[0].Name, metav1.Now())
	if err := n.report(ctx, pod, corev1.PodRunning, running); err != nil {
		return err
	}
	n.lastStart.Store(new(time.Now()))
	n.started.Add(1)
	if script(pod.Spec.Containers[0].Command[0]) == dieSlowly {
		return nil
	}
	defer n.exited.Add(1)
	n.noteExit()
	return n.exit(ctx, pod, corev1.PodSucceeded, 0)
}

func (n *node) exit(ctx context.Context, pod *corev1.Pod, phase corev1.PodPhase, code int32) error {
	exit := corev1.ContainerStateTerminated{ExitCode: code, StartedAt: *pod.Status.StartTime, FinishedAt: metav1.Now()}
	return n.report(ctx, pod, phase, podtest.Terminated(pod.Spec.Containers[0].Name, exit))
}

// report sends the whole status with no precondition, so that the node never has to read a pod again.
func (n *node) report(ctx context.Context, pod *corev1.Pod, phase corev1.PodPhase, container podtest.Change) error {
	pod.Status.StartTime = new(pod.CreationTimestamp)
	status := podtest.With(pod, container, podtest.Phase(phase, ""), podtest.Readiness(metav1.Now())).Status
	patch, err := json.Marshal(map[string]corev1.PodStatus{"status": status})
	if err != nil {
		return err
	}
	return n.client.Status().Patch(ctx, pod, client.RawPatch(types.StrategicMergePatchType, patch))
}
