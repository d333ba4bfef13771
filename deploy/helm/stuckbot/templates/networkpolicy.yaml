{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "stuckbot.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "stuckbot.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "stuckbot.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- /* A rule with an empty `from` would let everyone in. */}}
  {{- with .Values.networkPolicy.from }}
  ingress:
    - ports: [{ port: http }]
      from: {{- toYaml . | nindent 8 }}
  {{- end }}
  egress: {{- toYaml .Values.networkPolicy.egress | nindent 4 }}
{{- end }}
