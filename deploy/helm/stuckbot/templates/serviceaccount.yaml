{{- if and .Values.serviceAccount.create (include "stuckbot.hasWorker" .) }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "stuckbot.serviceAccount" . | quote }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "stuckbot.labels" . | nindent 4 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: false
{{- end }}
