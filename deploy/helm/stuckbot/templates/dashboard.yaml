{{- if .Values.dashboard.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "stuckbot.name" . }}-dashboard
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- merge (include "stuckbot.labels" . | fromYaml) .Values.dashboard.labels | toYaml | nindent 4 }}
data:
  stuckbot.json: |
    {{- .Files.Get "files/dashboard.json" | nindent 4 }}
{{- end }}
