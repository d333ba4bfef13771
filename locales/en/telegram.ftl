telegram-bad-token = TELEGRAM_BOT_TOKEN is not a valid bot token. Copy the whole token from BotFather.
telegram-unreachable = Cannot reach Telegram at { $url } to sign in with TELEGRAM_BOT_TOKEN ({ $reason }). Check the network and TELEGRAM_API_URL.
telegram-bad-url = { $setting } must be a full URL that starts with https:// or http://.
telegram-bad-webhook-secret = TELEGRAM_WEBHOOK_SECRET must be 1 to 256 characters from A-Z, a-z, 0-9, _ and -.
telegram-webhook-refused = Telegram refused telegram.webhookUrl ({ $reason }). It must be a public HTTPS address on port 443, 80, 88 or 8443.
