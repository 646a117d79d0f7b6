{{/* Short enough for the longest suffix, and for the hash that a StatefulSet's labels add. */}}
{{- define "pqhw.name" -}}
{{- $name := ternary .Release.Name (printf "%s-pqhw" .Release.Name) (contains "pqhw" .Release.Name) -}}
{{- if gt (len $name) 40 -}}
{{- printf "%s-%s" ($name | trunc 33 | trimSuffix "-") (sha256sum $name | trunc 6) -}}
{{- else -}}
{{- $name -}}
{{- end -}}
{{- end }}

{{- define "pqhw.secretName" -}}
{{ .Values.secrets.existing | default (include "pqhw.name" .) }}
{{- end }}

{{/* The next three take (list $ COMPONENT). */}}
{{- define "pqhw.selector" -}}
app.kubernetes.io/name: pqhw
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "pqhw.labels" -}}
{{ include "pqhw.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "pqhw.metadata" -}}
name: {{ include "pqhw.name" (first .) }}-{{ last . }}
labels: {{- include "pqhw.labels" . | nindent 2 }}
{{- end }}

{{/*
A pod template up to its containers. Takes (list $ COMPONENT VALUES USER_ID).
Service links are off because they would set variables such as PQHW_REDIS_PORT.
*/}}
{{- define "pqhw.pod" -}}
{{- $root := index . 0 }}{{ $own := index . 2 }}{{ $user := index . 3 -}}
metadata:
  labels: {{- include "pqhw.selector" (slice . 0 2) | nindent 4 }}
  {{- with $own.podAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  enableServiceLinks: false
  automountServiceAccountToken: false
  securityContext:
    runAsNonRoot: true
    runAsUser: {{ $user }}
    runAsGroup: {{ $user }}
    fsGroup: {{ $user }}
    fsGroupChangePolicy: OnRootMismatch
  {{- if $own.sandbox }}
    seccompProfile: {type: Unconfined}
    appArmorProfile: {type: Unconfined}
  hostUsers: false
  {{- else }}
    seccompProfile: {type: RuntimeDefault}
  {{- end }}
  {{- with $root.Values.imagePullSecrets }}
  imagePullSecrets: {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- with pick $own "nodeSelector" "tolerations" "affinity" }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{- define "pqhw.unprivileged" -}}
securityContext:
  allowPrivilegeEscalation: false
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Takes (list $ KEY). */}}
{{- define "pqhw.fromSecret" -}}
valueFrom:
  secretKeyRef:
    name: {{ include "pqhw.secretName" (first .) | quote }}
    key: {{ last . }}
{{- end }}

{{/* What the containers of the pqhw image share. Takes (list $ OWN_VARIABLES), and "sandbox" after
them for one that runs bubblewrap. */}}
{{- define "pqhw.container" -}}
{{- $root := first . }}{{ $values := $root.Values -}}
image: {{ printf "%s:%s" $values.image.repository ($values.image.tag | default $root.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $values.image.pullPolicy }}
{{ include "pqhw.unprivileged" . }}
{{- if eq (len .) 3 }}
  procMount: Unmasked
{{- end }}
{{- with $values.volumeMounts }}
volumeMounts: {{- toYaml . | nindent 2 }}
{{- end }}
env:
  {{- with include "pqhw.database" $root | fromYaml }}
  - name: PQHW_DATABASE_URL
    value: {{ printf "postgresql://%s@%s:%s/%s?sslmode=%s" (urlquery .userName) .host .port (urlquery .dbName) .sslmode | quote }}
  {{- end }}
  - name: PQHW_DATABASE_PASSWORD
    {{- include "pqhw.fromSecret" (list $root "database-password") | nindent 4 }}
  - name: PQHW_REDIS_URL
    {{- if $values.redis.bundled }}
    value: redis://{{ include "pqhw.name" $root }}-redis:6379/0
    {{- else }}
    value: {{ required "redis.external.url is needed when redis.bundled is false" $values.redis.external.url | quote }}
    {{- end }}
  - name: PQHW_REDIS_PASSWORD
    {{- include "pqhw.fromSecret" (list $root "redis-password") | nindent 4 }}
        optional: {{ not $values.redis.bundled }}
  {{- range $name, $value := merge (dict) (index . 1) $values.env }}
  - name: {{ $name | quote }}
    {{- /* As JSON, because Helm would print 2097152 as 2.097152e+06. */}}
    value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
  {{- end }}
{{- end }}

{{/* Under KEDA's names. The host has its namespace, since KEDA connects from another. */}}
{{- define "pqhw.database" -}}
{{- $postgresql := .Values.postgresql -}}
userName: {{ $postgresql.user | quote }}
dbName: {{ $postgresql.database | quote }}
{{- if $postgresql.bundled }}
host: {{ include "pqhw.name" . }}-postgresql.{{ .Release.Namespace }}.svc
port: "5432"
sslmode: disable
{{- else }}
host: {{ required "postgresql.external.host is needed when postgresql.bundled is false" $postgresql.external.host | quote }}
port: {{ $postgresql.external.port | int | quote }}
sslmode: {{ $postgresql.external.sslmode }}
{{- end }}
{{- end }}
