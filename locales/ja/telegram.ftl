telegram-bad-token = TELEGRAM_BOT_TOKEN は有効なボットトークンではありません。BotFather からトークン全体をコピーしてください。
telegram-unreachable = Telegram（{ $url }）に接続できず、TELEGRAM_BOT_TOKEN で認証できません（{ $reason }）。ネットワークと TELEGRAM_API_URL を確認してください。
telegram-bad-url = { $setting } には https:// または http:// で始まる完全な URL を指定してください。
telegram-bad-webhook-secret = TELEGRAM_WEBHOOK_SECRET は A-Z、a-z、0-9、_、- からなる 1〜256 文字にしてください。
telegram-webhook-refused = Telegram が telegram.webhookUrl を拒否しました（{ $reason }）。ポート 443、80、88、8443 のいずれかで公開された HTTPS アドレスが必要です。
