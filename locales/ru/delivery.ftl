# Slack must be told within 3 s that a command arrived, even if it is not stored yet.
command-unconfirmed = Это занимает больше времени, чем обычно. Если ответа не будет, спросите ещё раз.
