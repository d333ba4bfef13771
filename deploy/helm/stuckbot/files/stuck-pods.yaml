# A test holds this to deploy/prometheus-rule.yaml, which a chart cannot read.
groups:
  - name: stuckbot
    rules:
      - alert: KubePodStuckTerminating
        expr: time() - max by (cluster, namespace, pod, uid) (kube_pod_deletion_timestamp) > 60
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: A pod is stuck Terminating.
          description: >-
            Pod {{ $labels.namespace }}/{{ $labels.pod }} is still there
            {{ $value | humanizeDuration }} after its grace period ended.
