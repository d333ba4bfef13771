name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        # The oldest that package.json allows, and the image's.
        node: [20, 24]
    steps:
      - uses: actions/checkout@v6
        with:
          # .ci/check-install clones the checkout.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      # The tests use it to install etcd, Kubernetes, Redis and Helm.
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: ${{ runner.temp }}/bin/micromamba
          init-shell: none
      - run: echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - run: .ci/run

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: docker build --tag stuckbot .
      - name: Run it with a read-only root and no network
        run: |
          run() { docker run --rm --interactive --read-only --cap-drop ALL --network none --volume /data stuckbot "$@"; }
          run doctor --only redis < /dev/null
          echo /stuck help | run serve --role gateway | grep preflight

  release:
    if: github.ref_type == 'tag'
    needs: [test, image]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: docker/setup-qemu-action@v4
      - uses: docker/setup-buildx-action@v4
      - uses: azure/setup-helm@v4
      - name: Package the chart
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}"
          .github/package-chart "${GITHUB_REF_NAME#v}" "$image" "$RUNNER_TEMP"
          echo "IMAGE=$image" >> "$GITHUB_ENV"
      - name: Push the image and the chart
        env:
          TOKEN: ${{ secrets.GITHUB_TOKEN }}
        run: |
          version=${GITHUB_REF_NAME#v}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
          docker buildx build --push --platform linux/amd64,linux/arm64 --tag "$IMAGE:$version" \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
          helm push "$RUNNER_TEMP/stuckbot-$version.tgz" "oci://ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/charts"
