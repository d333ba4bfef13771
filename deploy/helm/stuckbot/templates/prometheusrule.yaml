{{- if .Values.prometheusRule.enabled }}
{{- $services := list }}
{{- range include "stuckbot.components" . | fromJsonArray }}{{ $services = append $services .service }}{{ end }}
{{- $own := printf "namespace=%q, job=~%q" .Release.Namespace (join "|" $services) }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "stuckbot.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "stuckbot.labels" . | fromYaml) .Values.prometheusRule.labels | toYaml | nindent 4 }}
spec:
  groups:
    {{- if include "stuckbot.hasWorker" . }}
    {{- (.Files.Get "files/stuck-pods.yaml" | fromYaml).groups | toYaml | nindent 4 }}
    {{- end }}
    # These are about the bot itself, so send them to a receiver other than the bot.
    - name: stuckbot.health
      rules:
        {{- range $services }}
        - alert: StuckbotDown
          expr: absent(up{namespace="{{ $.Release.Namespace }}", job="{{ . }}"} == 1)
          for: 5m
          labels: { severity: critical, service: {{ . | quote }} }
          annotations:
            summary: No pod behind the Service {{ . }} answers.
        {{- end }}
        - alert: StuckbotRedisDown
          expr: min by (namespace, job) (stuckbot_redis_up{ {{- $own -}} }) == 0
          for: 2m
          labels: { severity: critical }
          annotations:
            summary: stuckbot cannot reach Redis, so it takes no commands or approvals.
        - alert: StuckbotClusterInvisible
          expr: max by (namespace, cluster) (stuckbot_cluster_visible{ {{- $own -}} }) == 0
          for: 5m
          labels: { severity: warning }
          annotations:
            summary: stuckbot cannot read the cluster {{ "{{ $labels.cluster }}" }}.
        - alert: StuckbotQueueBacklog
          expr: max by (namespace, queue) (stuckbot_queue_depth{ {{- $own -}} }) > 20
          for: 10m
          labels: { severity: warning }
          annotations:
            summary: Jobs are piling up in the queue {{ "{{ $labels.queue }}" }}.
        - alert: StuckbotSendsFailing
          expr: sum by (namespace, platform) (rate(stuckbot_send_failures_total{ {{- $own -}} }[5m])) > 0
          for: 15m
          labels: { severity: warning }
          annotations:
            summary: Messages to {{ "{{ $labels.platform }}" }} keep failing.
{{- end }}
