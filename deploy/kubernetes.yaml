# Set the image and the first five settings below. docs/deploy.md says how to make the Secret and the ConfigMap.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: auto-oncall
spec:
  replicas: 1
  # Old workers must stop before new ones migrate. Tickets that come meanwhile are picked up.
  strategy: { type: Recreate }
  selector:
    matchLabels: { app.kubernetes.io/name: auto-oncall }
  template:
    metadata:
      labels: { app.kubernetes.io/name: auto-oncall }
    spec:
      automountServiceAccountToken: false
      # Or Kubernetes would set AUTO_ONCALL_PORT and others, after the Service's name.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: worker
          image: auto-oncall:local
          env:
            - { name: JIRA_BASE_URL, value: "https://example.atlassian.net" }
            - { name: JIRA_EMAIL, value: bot@example.com }
            - { name: AUTO_ONCALL_PROJECTS, value: SUP }
            - { name: AUTO_ONCALL_JIRA_JQL_TIMEZONE, value: UTC }
            - { name: JIRA_API_TOKEN_EXPIRES, value: "" }
            - { name: AUTO_ONCALL_INITIAL_MODE, value: shadow }
            - { name: AUTO_ONCALL_POLICY, value: /config/policy.yaml }
            - { name: JIRA_API_TOKEN_FILE, value: /secrets/jira_token }
            - { name: AUTO_ONCALL_API_TOKEN_FILE, value: /secrets/api_token }
            - { name: DATABASE_URL_FILE, value: /secrets/database_url }
          ports:
            - { name: http, containerPort: 8787 }
          # HTTP opens once the migrations are done, which may take minutes on a large database.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            failureThreshold: 120
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
          resources:
            requests: { cpu: 100m, memory: 384Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /config, readOnly: true }
            - { name: secrets, mountPath: /secrets, readOnly: true }
      volumes:
        - name: config
          configMap: { name: auto-oncall }
        - name: secrets
          secret: { secretName: auto-oncall }
---
apiVersion: v1
kind: Service
metadata:
  name: auto-oncall
spec:
  selector: { app.kubernetes.io/name: auto-oncall }
  ports:
    - { name: http, port: 8787, targetPort: http }
