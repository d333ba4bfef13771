# The bot on one machine outside the cluster, with its Redis inside the container. See docs/install.md.
name: stuckbot
services:
  stuckbot:
    build: ..
    env_file: ${STUCKBOT_ENV_FILE:?set it to the absolute path of a file of variables for the bot}
    environment:
      KUBECONFIG: /etc/stuckbot/kubeconfig
      STUCKBOT_PORT: "8080"
    # The kubeconfig's owner, who alone can read it. Group 0 may write to /data.
    user: ${STUCKBOT_UID:?set it to the output of id -u}:0
    volumes:
      - data:/data
      - type: bind
        source: ${STUCKBOT_KUBECONFIG:?set it to the absolute path of a kubeconfig}
        target: /etc/stuckbot/kubeconfig
        read_only: true
    ports:
      - 127.0.0.1:8080:8080
    healthcheck:
      test:
        - CMD
        - node
        - --eval
        - fetch("http://127.0.0.1:" + process.env.STUCKBOT_PORT + "/readyz").then(({ ok }) => process.exit(Number(!ok)))
      interval: 30s
      timeout: 5s
      start_period: 30s
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 45s
    restart: unless-stopped
volumes:
  data:
