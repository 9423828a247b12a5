apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: roomhub
spec:
  replicas: 5
  template:
    spec:
      containers:
        - name: roomhub
          env:
            - name: ROOMHUB_MIN_NODES
              value: "4"
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: roomhub
spec:
  minReplicas: 5
  maxReplicas: 7
