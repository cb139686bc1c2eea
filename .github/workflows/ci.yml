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
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
      - run: bash .ci/run

  android:
    strategy:
      fail-fast: false
      matrix:
        api-level: [28, 30, 33, 36]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
      - run: npm run build
      - name: Let the emulator use KVM
        run: |
          echo 'KERNEL=="kvm", MODE="0666"' | sudo tee /etc/udev/rules.d/99-kvm.rules
          sudo udevadm control --reload-rules
          sudo udevadm trigger --settle --name-match=kvm
      - uses: ReactiveCircus/android-emulator-runner@v2
        with:
          api-level: ${{ matrix.api-level }}
          target: google_apis
          arch: x86_64
          profile: pixel_5
          # A person's phone animates, and the driver has to wait for that.
          disable-animations: false
          script: node scripts/check-phone.mjs android "$ANDROID_SERIAL" reports
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports-android-${{ matrix.api-level }}
          path: reports

  ios:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
      - run: npm run build
      - uses: actions/checkout@v5
        with:
          repository: appium/WebDriverAgent
          ref: c279b4c754e0cef057d339f28783452fb58ea02a # v16.7.0
          path: .cache/wda
          persist-credentials: false
      - uses: futureware-tech/simulator-action@v5
        id: simulator
        with:
          model: iPhone 16
          # The version that this image's default Xcode builds for.
          os_version: "18.5"
          wait_for_boot: true
      - name: Build and start WebDriverAgent
        run: |
          mkdir reports
          wda=(-project .cache/wda/WebDriverAgent.xcodeproj -scheme WebDriverAgentRunner -destination "id=$UDID")
          xcodebuild build-for-testing "${wda[@]}" CODE_SIGNING_ALLOWED=NO
          xcodebuild test-without-building "${wda[@]}" > reports/wda.log 2>&1 &
          curl --fail --silent --show-error --max-time 10 --retry 60 --retry-delay 5 --retry-all-errors http://127.0.0.1:8100/status
        env:
          UDID: ${{ steps.simulator.outputs.udid }}
          USE_IP: 127.0.0.1
      - run: node scripts/check-phone.mjs ios "simulator:$UDID" reports
        env:
          UDID: ${{ steps.simulator.outputs.udid }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports-ios
          path: reports

  plan:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    environment: release
    outputs:
      runners: ${{ steps.plan.outputs.runners }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Choose the systems that can be signed
        id: plan
        run: node scripts/release.mjs plan >> "$GITHUB_OUTPUT"
        # It learns which secrets are set, and not their values.
        env:
          MAC_CERTIFICATE: ${{ secrets.MAC_CERTIFICATE && 'set' }}
          MAC_CERTIFICATE_PASSWORD: ${{ secrets.MAC_CERTIFICATE_PASSWORD && 'set' }}
          APPLE_ID: ${{ secrets.APPLE_ID && 'set' }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD && 'set' }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID && 'set' }}
          AZURE_TENANT_ID: ${{ secrets.AZURE_TENANT_ID && 'set' }}
          AZURE_CLIENT_ID: ${{ secrets.AZURE_CLIENT_ID && 'set' }}
          AZURE_CLIENT_SECRET: ${{ secrets.AZURE_CLIENT_SECRET && 'set' }}
          AZURE_SIGNING_ENDPOINT: ${{ secrets.AZURE_SIGNING_ENDPOINT && 'set' }}
          AZURE_SIGNING_ACCOUNT: ${{ secrets.AZURE_SIGNING_ACCOUNT && 'set' }}
          AZURE_SIGNING_PROFILE: ${{ secrets.AZURE_SIGNING_PROFILE && 'set' }}
          AZURE_SIGNING_PUBLISHER: ${{ secrets.AZURE_SIGNING_PUBLISHER && 'set' }}
          WINDOWS_CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE && 'set' }}
          WINDOWS_CERTIFICATE_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD && 'set' }}

  installers:
    needs: plan
    strategy:
      matrix:
        os: ${{ fromJSON(needs.plan.outputs.runners) }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    environment: release
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
      # Here and not in `needs`, so that a system which is not released cannot hold back the others.
      - name: Fetch, build and test, with no secret in reach
        run: bash .ci/run
      - name: Package and sign
        run: npm run dist -- --release
        env:
          MAC_CERTIFICATE: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          MAC_CERTIFICATE_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ runner.os == 'macOS' && secrets.APPLE_ID || '' }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_APP_SPECIFIC_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ runner.os == 'macOS' && secrets.APPLE_TEAM_ID || '' }}
          AZURE_TENANT_ID: ${{ runner.os == 'Windows' && secrets.AZURE_TENANT_ID || '' }}
          AZURE_CLIENT_ID: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_ID || '' }}
          AZURE_CLIENT_SECRET: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_SECRET || '' }}
          AZURE_SIGNING_ENDPOINT: ${{ runner.os == 'Windows' && secrets.AZURE_SIGNING_ENDPOINT || '' }}
          AZURE_SIGNING_ACCOUNT: ${{ runner.os == 'Windows' && secrets.AZURE_SIGNING_ACCOUNT || '' }}
          AZURE_SIGNING_PROFILE: ${{ runner.os == 'Windows' && secrets.AZURE_SIGNING_PROFILE || '' }}
          AZURE_SIGNING_PUBLISHER: ${{ runner.os == 'Windows' && secrets.AZURE_SIGNING_PUBLISHER || '' }}
          WINDOWS_CERTIFICATE: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE || '' }}
          WINDOWS_CERTIFICATE_PASSWORD: ${{ runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
      - name: Check the signature and the notarization
        if: runner.os == 'macOS'
        run: |
          codesign --verify --deep --strict dist/mac*/Chaperone.app
          xcrun stapler validate dist/mac*/Chaperone.app
          spctl --assess --type execute dist/mac*/Chaperone.app
      - name: Check the signatures
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Get-AuthenticodeSignature dist/*.exe, dist/win-unpacked/Chaperone.exe |
            Where-Object Status -ne Valid |
            ForEach-Object { throw "$($_.Path): $($_.StatusMessage)" }
      - name: Add the SBOM
        if: runner.os == 'Linux'
        run: cp out/sbom.cdx.json dist/
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/Chaperone-*
            dist/latest*.yml
            dist/sbom.cdx.json

  publish:
    needs: installers
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci --ignore-scripts
      - uses: actions/download-artifact@v5
        with:
          pattern: installers-*
          path: built
      - run: node scripts/release.mjs gather built release
      - uses: actions/attest-build-provenance@v3
        with:
          subject-checksums: release/SHA256SUMS
      - uses: actions/attest-sbom@v3
        with:
          subject-path: release/Chaperone-*
          sbom-path: release/sbom.cdx.json
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
