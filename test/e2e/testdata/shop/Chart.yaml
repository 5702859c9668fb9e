apiVersion: v2
name: shop
description: An ordinary chart, with a hook, a Job, a CronJob and a ConfigMap.
version: 1.0.0
