# The built-in pod checks, as a starting point for the manager's --pod-checks.
podChecks:
- {name: invalid-image, source: Waiting, reason: InvalidImageName|ErrImageNeverPull, action: Fail}
- {name: container-config, source: Waiting, reason: CreateContainerConfigError, gracePeriodSeconds: 300, action: Fail}
- {name: image-pull, source: Waiting, reason: ErrImagePull|ImagePullBackOff, gracePeriodSeconds: 600, action: Fail}
- {name: crash-loop, source: Waiting, reason: CrashLoopBackOff|RunContainerError|PostStartHookError, gracePeriodSeconds: 300, action: Fail}
- {name: other-waiting, source: Waiting, reason: ContainerCreating|PodInitializing, inverse: true, gracePeriodSeconds: 300, action: Retry}
- {name: network, source: Event, reason: FailedCreatePodSandBox|NetworkNotReady, gracePeriodSeconds: 300, action: Retry}
- {name: volume, source: Event, reason: FailedMount|FailedAttachVolume, gracePeriodSeconds: 600, action: Retry}
- {name: volume-permissions, source: Event, reason: VolumePermissionChangeInProgress, action: Wait}
- {name: device, source: Event, reason: FailedPrepareDynamicResources|FailedMapVolume, gracePeriodSeconds: 600, action: Retry}
- {name: pod-cgroup, source: Event, reason: FailedCreatePodContainer, gracePeriodSeconds: 300, action: Retry}
- {name: pod-directories, source: Event, reason: Failed, message: error making pod data directories, gracePeriodSeconds: 300, action: Retry}
- {name: silent-node, source: Silent, gracePeriodSeconds: 300, action: Retry}
- {name: unschedulable, source: Unschedulable, action: Wait}
- {name: idle, source: Idle, gracePeriodSeconds: 1800, action: Retry}
