{{- if .Values.postgresql.bundled }}
{{- $own := .Values.postgresql }}
{{- $postgresql := list . "postgresql" }}
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "pqhw.metadata" $postgresql | nindent 2 }}
spec:
  serviceName: {{ include "pqhw.name" . }}-postgresql
  replicas: 1
  selector:
    matchLabels: {{- include "pqhw.selector" $postgresql | nindent 6 }}
  template:
    {{- include "pqhw.pod" (list . "postgresql" $own 999) | nindent 4 }}
      terminationGracePeriodSeconds: 60
      volumes:
        - name: shm
          emptyDir: {medium: Memory, sizeLimit: 256Mi}
      containers:
        - name: postgresql
          image: {{ quote $own.image }}
          args: [postgres, -c, max_connections={{ $own.maxConnections }}]
          {{- include "pqhw.unprivileged" . | nindent 10 }}
          env:
            - {name: POSTGRES_USER, value: {{ quote $own.user }}}
            - {name: POSTGRES_DB, value: {{ quote $own.database }}}
            - name: POSTGRES_PASSWORD
              {{- include "pqhw.fromSecret" (list . "database-password") | nindent 14 }}
          ports:
            - {name: postgresql, containerPort: 5432}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql}
            - {name: shm, mountPath: /dev/shm}
          resources: {{- toYaml $own.resources | nindent 12 }}
          # No liveness probe: it would interrupt a long recovery.
          readinessProbe:
            exec:
              command: [pg_isready, --host=127.0.0.1, --username, {{ quote $own.user }}, --dbname, {{ quote $own.database }}]
            periodSeconds: 5
            timeoutSeconds: 5
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $own.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests:
            storage: {{ $own.storage }}
---
apiVersion: v1
kind: Service
metadata: {{- include "pqhw.metadata" $postgresql | nindent 2 }}
spec:
  selector: {{- include "pqhw.selector" $postgresql | nindent 4 }}
  ports:
    - {name: postgresql, port: 5432, targetPort: postgresql}
{{- end }}
