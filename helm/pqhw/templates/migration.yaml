{{- define "pqhw.migration" -}}
# It waits for PostgreSQL, and the API and the workers wait for it.
backoffLimit: 10
template:
  {{- include "pqhw.pod" (list . "migrate" (omit .Values.api "podAnnotations") 10001) | nindent 2 }}
    restartPolicy: Never
    volumes: {{- toYaml .Values.volumes | nindent 6 }}
    containers:
      - name: migrate
        args: [pqhw, migrate, --wait, "600"]
        {{- include "pqhw.container" (list . dict) | nindent 8 }}
        resources: {{- toYaml .Values.migration.resources | nindent 10 }}
{{- end }}
{{- /*
Not a hook: one before the install would wait for ever on a bundled database, and one after it would
never start under --wait. A Job cannot be changed, so every revision and every change has a new name.
*/}}
{{- $spec := include "pqhw.migration" . }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "pqhw.name" . }}-migrate-{{ print .Release.Revision $spec | sha256sum | trunc 8 }}
  labels: {{- include "pqhw.labels" (list . "migrate") | nindent 4 }}
spec: {{- $spec | nindent 2 }}
