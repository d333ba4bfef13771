# Slack must be told within 3 s that a command arrived, even if it is not stored yet.
command-unconfirmed = 通常より時間がかかっています。応答がない場合は、もう一度実行してください。
