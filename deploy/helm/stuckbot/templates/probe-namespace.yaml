{{- if and .Values.probeNamespace.create (include "stuckbot.checksNodes" .) (include "stuckbot.hasWorker" .) }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ include "stuckbot.probeNamespace" . | quote }}
  labels:
    {{- include "stuckbot.labels" . | nindent 4 }}
    pod-security.kubernetes.io/enforce: privileged
{{- end }}
