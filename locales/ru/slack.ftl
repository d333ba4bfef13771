slack-bot-token-refused = Slack не принимает { $variable } ({ $reason }). Скопируйте Bot User OAuth Token (xoxb-…) со страницы OAuth & Permissions в настройках приложения.
slack-app-token-refused = Slack не принимает { $variable } ({ $reason }). Нужен токен уровня приложения (xapp-…) с правом connections:write и включённый Socket Mode.
slack-unreachable = Не удаётся связаться с API Slack ({ $reason }). Проверьте сеть и переменную { $variable }, если она задана.
slack-mode-missing = Одного SLACK_BOT_TOKEN недостаточно. Задайте ещё SLACK_APP_TOKEN для Socket Mode или SLACK_SIGNING_SECRET для HTTP.
