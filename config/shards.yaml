# Values for the Helm chart. The last shard takes all that the others leave, engines without the label included.
shards:
- name: batch
  selector: shard=batch
- name: rest
  selector: shard notin (batch)
