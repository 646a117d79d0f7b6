{{- range $queue, $own := .Values.workers }}
{{- $component := printf "worker-%s" $queue }}
{{- $limit := printf "%dMi" (add (mul $own.slots $own.memoryMb) 512) }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "pqhw.metadata" (list $ $component) | nindent 2 }}
spec:
  {{- if not $.Values.keda.enabled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  # A worker hands its run back when stopped, so an upgrade need not find room for a second pod.
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "pqhw.selector" (list $ $component) | nindent 6 }}
  template:
    {{- include "pqhw.pod" (list $ $component $own 10001) | nindent 4 }}
      terminationGracePeriodSeconds: 30
      volumes: {{- toYaml $.Values.volumes | nindent 8 }}
      containers:
        - name: worker
          args: [pqhw, worker, --queue, {{ $queue }}, --slots, {{ quote $own.slots }}]
          {{- include "pqhw.container" (list $ (dict "PQHW_MEMORY_MB" $own.memoryMb)) | nindent 10 }}
          resources: {{- merge (deepCopy ($own.resources | default dict)) (dict "limits" (dict "memory" $limit)) | toYaml | nindent 12 }}
          startupProbe:
            exec: {command: [pqhw-health]}
            periodSeconds: 5
            timeoutSeconds: 10
            failureThreshold: 60
          livenessProbe:
            exec: {command: [pqhw-health]}
            periodSeconds: 30
            timeoutSeconds: 20
{{- end }}
