slack-bot-token-refused = { $variable } を Slack で使用できません（{ $reason }）。アプリの OAuth & Permissions ページから Bot User OAuth Token（xoxb-…）をコピーしてください。
slack-app-token-refused = { $variable } を Slack で使用できません（{ $reason }）。connections:write スコープを持つアプリレベルトークン（xapp-…）を指定し、Socket Mode を有効にしてください。
slack-unreachable = Slack API に接続できません（{ $reason }）。ネットワークと、設定している場合は { $variable } を確認してください。
slack-mode-missing = SLACK_BOT_TOKEN だけでは起動できません。Socket Mode なら SLACK_APP_TOKEN、HTTP なら SLACK_SIGNING_SECRET も設定してください。
