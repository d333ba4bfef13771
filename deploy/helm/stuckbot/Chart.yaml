apiVersion: v2
name: stuckbot
description: Slack and Telegram bot that says what is stuck in Kubernetes and why, and applies the fix once a person approves
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.22.0-0"
