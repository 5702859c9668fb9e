# Holds the runs of its namespace during an incident, but for those of the engine failover, until it is deleted.
apiVersion: runengine.dev/v1alpha1
kind: RunFreeze
metadata:
  name: inc-7
spec:
  reason: INC-7
  except: [failover]
