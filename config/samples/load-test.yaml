# Four workers load a web server at the same moment, and each keeps its own results. A last step judges them all.
apiVersion: runengine.dev/v1alpha1
kind: RunEngine
metadata:
  name: load-test
spec:
  timeoutSeconds: 600
  files:
    path: /results
  env:
  - {name: URL, value: "http://127.0.0.1:8080/"}
  - {name: REQUESTS, value: "25"}
  template:
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 5
      # Stands in for your service, so that the sample runs in any cluster. Remove it, and set URL.
      initContainers:
      - name: web
        image: busybox:1.36
        restartPolicy: Always
        command: [sh, -ec, 'trap exit TERM; echo ok >/tmp/index.html; httpd -p 8080 -h /tmp; sleep 86400 & wait']
        startupProbe:
          httpGet: {port: 8080}
          periodSeconds: 1
          failureThreshold: 60
      containers:
      - name: runner
        image: busybox:1.36
        command: [sh, -ec]
  steps:
  - name: load
    workers:
      count: 4
      startTogether: true
    args:
    - |
      trap 'exit 143' TERM
      echo "worker $RUNENGINE_WORKER of $RUNENGINE_WORKERS loads $URL"
      echo request,result,start,end >/results/requests.csv
      failures=0
      for request in $(seq "$REQUESTS"); do
        read -r start _ </proc/uptime
        result=ok
        timeout 5 wget -q -O /dev/null "$URL" || result=failed failures=$((failures + 1))
        read -r end _ </proc/uptime
        echo "$request,$result,$start,$end" >>/results/requests.csv
      done

      echo "$failures of $REQUESTS requests failed"
      echo "runengine: output REQUESTS=$REQUESTS" >>/dev/termination-log
      echo "runengine: output FAILURES=$failures" >>/dev/termination-log
  - name: judge
    args:
    - |
      sum() { echo "$1" | awk '{ total += $1 } END { print total }'; }
      requests=$(sum "$RUNENGINE_OUTPUT_REQUESTS") failures=$(sum "$RUNENGINE_OUTPUT_FAILURES")
      echo "$failures of $requests requests failed in all" | tee /dev/termination-log
      [ "$requests" -gt 0 ] && [ $((failures * 100)) -le "$requests" ]
