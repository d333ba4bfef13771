telegram-bad-token = В TELEGRAM_BOT_TOKEN недействительный токен бота. Скопируйте токен из BotFather целиком.
telegram-unreachable = Не удалось подключиться к Telegram по адресу { $url }, чтобы войти с TELEGRAM_BOT_TOKEN ({ $reason }). Проверьте сеть и TELEGRAM_API_URL.
telegram-bad-url = В { $setting } нужен полный URL, который начинается с https:// или http://.
telegram-bad-webhook-secret = TELEGRAM_WEBHOOK_SECRET должен содержать от 1 до 256 символов: A-Z, a-z, 0-9, _ и -.
telegram-webhook-refused = Telegram отклонил telegram.webhookUrl ({ $reason }). Нужен публичный HTTPS-адрес с портом 443, 80, 88 или 8443.
