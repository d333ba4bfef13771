# Slack must be told within 3 s that a command arrived, even if it is not stored yet.
command-unconfirmed = This is taking longer than usual. If no answer follows, ask again.
