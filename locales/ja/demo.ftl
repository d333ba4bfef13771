demo-starting = 127.0.0.1 で Kubernetes のコントロールプレーンを起動しています…
demo-staging = Namespace prod にスタックした Pod を用意しています…
demo-ready =
    コントロールプレーンは本物です。ノードはシミュレーションで、コンテナは実行されません。
    お使いの kubeconfig は使用せず、このクラスターは終了時に削除されます。
    直接確認するには: kubectl --kubeconfig { $kubeconfig } get pods -n prod

    まず /stuck prod と入力してください。Ctrl+D で終了します。
demo-failed = デモを起動できませんでした: { $reason }
