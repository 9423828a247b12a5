# The nodes keep nothing on disk. They are a StatefulSet because its upgrades never add a pod: one more than the
# autoscaler's maximum would let both halves of a split reach the quorum.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: roomhub
spec:
  serviceName: roomhub-nodes
  replicas: 3
  # The first node is not ready until it has company.
  podManagementPolicy: Parallel
  # Time for backups to spread to a new node before an upgrade stops the next.
  minReadySeconds: 10
  selector:
    matchLabels:
      app.kubernetes.io/name: roomhub
  template:
    metadata:
      labels:
        app.kubernetes.io/name: roomhub
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      # The Service named roomhub would set ROOMHUB_PORT to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # Covers preStop, 8 s for the hand-over and 10 s for Hazelcast to pass its data on.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      # A match outlives one node at a time, so no two should share a machine.
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: roomhub
      containers:
        - name: roomhub
          image: roomhub
          args:
            - --cluster
            - --members=roomhub-nodes:5701
            - --cluster-bind=$(POD_IP)
            - --cluster-port=5701
            - --bus-port=5702
            - --admin-bind=0.0.0.0
            - --admin-port=9090
          env:
            - name: POD_IP
              valueFrom:
                fieldRef:
                  fieldPath: status.podIP
            # More than half of the autoscaler's maximum, and less than its minimum.
            - name: ROOMHUB_MIN_NODES
              value: "2"
            # Where the Ingress controller dials from. Narrow it to its own range if players have private addresses too.
            - name: ROOMHUB_TRUSTED_PROXIES
              value: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,100.64.0.0/10,fc00::/7
            - name: ROOMHUB_DB
              valueFrom:
                secretKeyRef:
                  name: roomhub-db
                  key: url
          ports:
            - { name: http, containerPort: 8080 }
            - { name: cluster, containerPort: 5701 }
            - { name: bus, containerPort: 5702 }
            - { name: admin, containerPort: 9090 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          # Not /readyz: a node that waits for its quorum gains nothing from a restart.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          # A frozen node gets no more players after about 3 s, as its peers drop it. A shorter stall changes nothing.
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 1
            timeoutSeconds: 1
            failureThreshold: 3
          lifecycle:
            # Lets the Ingress stop sending players here before SIGTERM makes those present dial again.
            preStop:
              exec:
                command: [sleep, "5"]
          # No CPU limit: throttling makes frames late.
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            # Netty and SQLite unpack native libraries here.
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          emptyDir: { sizeLimit: 128Mi }
