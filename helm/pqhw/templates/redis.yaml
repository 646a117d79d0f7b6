{{- if .Values.redis.bundled }}
{{- $redis := list . "redis" }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "pqhw.metadata" $redis | nindent 2 }}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "pqhw.selector" $redis | nindent 6 }}
  template:
    {{- include "pqhw.pod" (list . "redis" .Values.redis 999) | nindent 4 }}
      containers:
        - name: redis
          image: {{ quote .Values.redis.image }}
          # It holds only wake-up messages, so it saves nothing.
          args: [redis-server, --requirepass, $(REDISCLI_AUTH), --save, ""]
          {{- include "pqhw.unprivileged" . | nindent 10 }}
          env:
            - name: REDISCLI_AUTH
              {{- include "pqhw.fromSecret" (list . "redis-password") | nindent 14 }}
          ports:
            - {name: redis, containerPort: 6379}
          resources: {{- toYaml .Values.redis.resources | nindent 12 }}
          readinessProbe:
            exec: {command: [sh, -c, redis-cli ping | grep -qx PONG]}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            tcpSocket: {port: redis}
            failureThreshold: 6
---
apiVersion: v1
kind: Service
metadata: {{- include "pqhw.metadata" $redis | nindent 2 }}
spec:
  selector: {{- include "pqhw.selector" $redis | nindent 4 }}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
{{- end }}
