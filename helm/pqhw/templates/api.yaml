{{- $api := list . "api" }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "pqhw.metadata" $api | nindent 2 }}
spec:
  replicas: {{ .Values.api.replicas }}
  # Two releases never serve at once, so no job is planned with RTL that the upgrade has replaced.
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "pqhw.selector" $api | nindent 6 }}
  template:
    {{- include "pqhw.pod" (list . "api" .Values.api 10001) | nindent 4 }}
      volumes: {{- toYaml .Values.volumes | nindent 8 }}
      containers:
        - name: api
          args: [pqhw, serve, --host, 0.0.0.0]
          {{- include "pqhw.container" (list . (.Values.uploads.enabled | ternary (dict "PQHW_UPLOADS" true) dict)) | nindent 10 }}
          ports:
            - {name: http, containerPort: 8000}
          resources: {{- toYaml .Values.api.resources | nindent 12 }}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 10
---
apiVersion: v1
kind: Service
metadata: {{- include "pqhw.metadata" $api | nindent 2 }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "pqhw.selector" $api | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.service.port }}, targetPort: http}
