{{- if not .Values.secrets.existing }}
{{- $name := include "pqhw.name" . }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace $name).data | default dict }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "pqhw.labels" (list . "passwords") | nindent 4 }}
  {{- if .Values.postgresql.bundled }}
  annotations:
    # The database's volume outlives the release, so its password must too.
    helm.sh/resource-policy: keep
  {{- end }}
data:
  {{- $database := b64enc .Values.secrets.databasePassword }}
  {{- $redis := b64enc .Values.secrets.redisPassword }}
  {{- if .Values.postgresql.bundled }}
  {{- $database = coalesce $database (get $kept "database-password") (randAlphaNum 32 | b64enc) }}
  {{- end }}
  {{- if .Values.redis.bundled }}
  {{- $redis = coalesce $redis (get $kept "redis-password") (randAlphaNum 32 | b64enc) }}
  {{- end }}
  database-password: {{ required "an external PostgreSQL needs secrets.existing or secrets.databasePassword" $database | quote }}
  redis-password: {{ $redis | quote }}
{{- end }}
