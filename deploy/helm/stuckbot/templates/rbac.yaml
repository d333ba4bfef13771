{{- /* A role and its binding: in .namespace, or without one across the cluster. */ -}}
{{- define "stuckbot.grant" }}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) }}
{{- $metadata := dict "name" .name "labels" (include "stuckbot.labels" .root | fromYaml) }}
{{- with .namespace }}{{ $_ := set $metadata "namespace" . }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
rules: {{- toYaml .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ .name | quote }}
subjects:
  - kind: ServiceAccount
    name: {{ include "stuckbot.serviceAccount" .root | quote }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end }}

{{- if and .Values.rbac.create (include "stuckbot.hasWorker" .) }}
{{- $name := include "stuckbot.globalName" . }}
{{- $rules := include "stuckbot.rules" . | fromJson }}
{{- if .Values.rbac.clusterRole }}
{{- $everywhere := ternary $rules.watched list (empty .Values.rbac.namespaces) }}
{{- include "stuckbot.grant" (dict "root" . "name" $name "rules" (concat $everywhere $rules.cluster)) }}
{{- end }}
{{- range .Values.rbac.namespaces }}
{{- include "stuckbot.grant" (dict "root" $ "name" $name "namespace" . "rules" $rules.watched) }}
{{- end }}
{{- with $rules.probes }}
{{- include "stuckbot.grant" (dict "root" $ "name" (print $name ":probes") "namespace" (include "stuckbot.probeNamespace" $) "rules" .) }}
{{- end }}
{{- end }}
