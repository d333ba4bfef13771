# kube-prometheus has no alert for a pod that will not terminate. This is one, for the Prometheus Operator.
# Without the operator, put what is under `spec` in a rule file.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: stuckbot
  labels:
    # Your Prometheus's ruleSelector may ask for others, as kube-prometheus-stack's does for `release`.
    prometheus: k8s
    role: alert-rules
spec:
  groups:
    - name: stuckbot
      rules:
        - alert: KubePodStuckTerminating
          # The timestamp is the end of the grace period, so a long one raises nothing.
          # `uid` keeps a StatefulSet's pods apart, and `max` makes one alert of several exporters' series.
          expr: time() - max by (cluster, namespace, pod, uid) (kube_pod_deletion_timestamp) > 60
          for: 5m
          labels:
            severity: warning
          annotations:
            summary: A pod is stuck Terminating.
            description: >-
              Pod {{ $labels.namespace }}/{{ $labels.pod }} is still there
              {{ $value | humanizeDuration }} after its grace period ended.
