#!/usr/bin/env bash
# Copies into the chart what it shares with config/, because a chart cannot read outside its folder.
source "$(dirname "$0")/lib.sh"

cd "$ROOT/config"
files=../charts/runengine/files

cp crd/runengine.dev_runengines.yaml $files/crd.yaml
cp crd/runengine.dev_runrecords.yaml $files/records_crd.yaml
cp crd/runengine.dev_runlocks.yaml $files/locks_crd.yaml
cp crd/runengine.dev_runmarkers.yaml $files/markers_crd.yaml
cp crd/runengine.dev_runrequests.yaml $files/requests_crd.yaml
cp crd/runengine.dev_runfreezes.yaml $files/freezes_crd.yaml
cp components/manage-jobs/policy.yaml $files/manage_jobs_policy.yaml
cp components/name-callers/policy.yaml $files/name_callers_policy.yaml
cp metrics/rbac.yaml $files/metrics_rbac.yaml
cp rbac/{role,leader_election,records,jobs,user_roles,tools}.yaml admission/{policy,metadata_policy,requests_policy,jobs_policy,annotation_policy,callers_policy,withdrawals_policy}.yaml components/{prometheus/alerts.yaml,grafana/dashboard.json} $files
