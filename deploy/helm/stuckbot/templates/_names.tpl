{{/* Short enough for a Service's name with "-gateway" after it. */}}
{{- define "stuckbot.name" -}}
{{- $name := ternary .Release.Name (printf "%s-stuckbot" .Release.Name) (contains "stuckbot" .Release.Name) -}}
{{- $name | replace "." "-" | trunc 55 | trimSuffix "-" -}}
{{- end }}

{{/* For objects outside the release's namespace, where releases of the same name would meet. */}}
{{- define "stuckbot.globalName" -}}
{{ include "stuckbot.name" . }}:{{ .Release.Namespace }}
{{- end }}

{{- define "stuckbot.selector" -}}
app.kubernetes.io/name: stuckbot
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "stuckbot.labels" -}}
{{ include "stuckbot.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "stuckbot.serviceAccount" -}}
{{ .Values.serviceAccount.name | default (include "stuckbot.name" .) }}
{{- end }}

{{- define "stuckbot.cluster" -}}
{{ .Values.clusterName | default "in-cluster" }}
{{- end }}

{{- define "stuckbot.probeNamespace" -}}
{{ .Values.probeNamespace.name | default (printf "%s-probes" (.Release.Namespace | trunc 56)) }}
{{- end }}

{{- define "stuckbot.image" -}}
{{- with .Values.image -}}
{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}
{{- end -}}
{{- end }}
