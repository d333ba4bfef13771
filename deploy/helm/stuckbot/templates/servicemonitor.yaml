{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "stuckbot.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "stuckbot.labels" . | fromYaml) .Values.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "stuckbot.selector" . | nindent 6 }}
  endpoints:
    - port: http
      path: /metrics
      interval: {{ .Values.serviceMonitor.interval }}
      # The bot's `cluster` label is the name that people use in the chat.
      honorLabels: true
{{- end }}
