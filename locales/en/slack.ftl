slack-bot-token-refused = Slack does not accept { $variable } ({ $reason }). Copy the Bot User OAuth Token (xoxb-…) from the app's OAuth & Permissions page.
slack-app-token-refused = Slack does not accept { $variable } ({ $reason }). It must be an app-level token (xapp-…) with the connections:write scope, and Socket Mode must be on.
slack-unreachable = Cannot reach the Slack API ({ $reason }). Check the network, and { $variable } if it is set.
slack-mode-missing = SLACK_BOT_TOKEN is not enough. Also set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP.
