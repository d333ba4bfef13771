apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "stuckbot.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "stuckbot.labels" . | nindent 4 }}
data:
  config.yaml: |
    {{- include "stuckbot.config" . | fromJson | toYaml | nindent 4 }}
