{{- range include "stuckbot.components" . | fromJsonArray }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .service }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "stuckbot.labels" $ | nindent 4 }}
spec:
  selector:
    {{- include "stuckbot.selector" $ | nindent 4 }}
    app.kubernetes.io/component: {{ .role }}
  ports:
    - { name: http, port: 8080, targetPort: http }
{{- end }}
