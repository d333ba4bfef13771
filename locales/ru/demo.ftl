demo-starting = Запускаю control plane Kubernetes на 127.0.0.1…
demo-staging = Создаю зависшие поды в namespace prod…
demo-ready =
    Control plane настоящий. Узлы имитируются, контейнеры на них не запускаются.
    Ваш kubeconfig не используется, а этот кластер будет удалён при выходе.
    Посмотреть самостоятельно: kubectl --kubeconfig { $kubeconfig } get pods -n prod

    Для начала введите /stuck prod. Выход — Ctrl+D.
demo-failed = Не удалось запустить демо: { $reason }
