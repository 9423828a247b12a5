# Five to seven nodes, with a quorum of four.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - path: sizes.yaml
