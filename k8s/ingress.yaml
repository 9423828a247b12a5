# For the cluster's default Ingress class. The controller must pass WebSockets and the Host header on, and put the
# player's own address in X-Forwarded-For.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: roomhub
  annotations:
    # A node that is stopping answers 503. Controllers that do not know this leave the next try to the page.
    nginx.ingress.kubernetes.io/proxy-next-upstream: error timeout http_503
    # F5's NGINX controller passes WebSockets only to the Services that are named.
    nginx.org/websocket-services: roomhub
spec:
  tls:
    - hosts: [games.example.com]
      secretName: roomhub-tls
  rules:
    - host: games.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: roomhub
                port: { name: http }
