demo-starting = Starting a Kubernetes control plane on 127.0.0.1…
demo-staging = Getting some pods stuck in the namespace prod…
demo-ready =
    The control plane is real. The nodes are simulated and run no containers.
    Your own kubeconfig is not used, and this cluster is removed on exit.
    To look for yourself: kubectl --kubeconfig { $kubeconfig } get pods -n prod

    Type /stuck prod to begin. Ctrl+D quits.
demo-failed = The demo could not start: { $reason }
