# `npm run dist` uses this. A release adds its repository and forces signing: see scripts/setup/installers.mjs.
appId: &id example.chaperone
productName: Chaperone
copyright: The Chaperone authors
# With no version in its name, an AppImage keeps its path through an update.
artifactName: ${productName}-${os}-${arch}.${ext}
icon: resources/icons/icon.png

extraMetadata:
  # Wayland's portals grant a global shortcut only to an app whose .desktop file has a reverse-DNS name.
  desktopName: *id
  # A deb must have one. A release names its repository.
  homepage: https://example.com/chaperone

directories:
  output: dist
  buildResources: resources/package

# All but the native packages, which are the only `dependencies`, is bundled into out/.
files:
  - out/{main,ocr,phone,preload,renderer}/*
  - resources/icons/*.png
  - "!node_modules/better-sqlite3/{deps,src}/**"
  - "!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}).node"
  - "!node_modules/node-addon-api/**"
  - "!node_modules/@napi-rs/canvas-*-musl/**"
asarUnpack:
  - node_modules/**
npmRebuild: false
electronLanguages: [en, en-US]

extraResources:
  - { from: LICENSE, to: LICENSE.txt }
  - { from: out/THIRD-PARTY-NOTICES.txt, to: THIRD-PARTY-NOTICES.txt }

electronFuses:
  # The bridge and the commands run on the app's own Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # The window has no cookies, and a key for them would make macOS ask for the keychain.
  enableCookieEncryption: false
  resetAdHocDarwinSignature: true

mac:
  # Updates are served from the zip.
  target: [dmg, zip]
  category: public.app-category.developer-tools
  hardenedRuntime: true
  notarize: true
  entitlements: resources/package/entitlements.plist
  entitlementsInherit: resources/package/entitlements.plist
  extendInfo:
    NSLocalNetworkUsageDescription: Chaperone reaches phones that you connect over Wi-Fi.
  extraResources:
    - { from: resources/package/chaperone, to: bin/chaperone }
    - { from: node_modules/electron/dist/LICENSE, to: LICENSE.electron.txt }
    - { from: node_modules/electron/dist/LICENSES.chromium.html, to: LICENSES.chromium.html }

win:
  target: nsis
  signExts: [.dll, .node]
  extraResources:
    - { from: resources/package/chaperone.cmd, to: bin/chaperone.cmd }

nsis:
  oneClick: true
  perMachine: false

linux:
  target: [AppImage, deb, tar.gz]
  # `chaperone` is the command, which opens this or runs it as Node.
  executableName: chaperone-app
  # It is installed at its own size, and icon themes do not look for one of 1024 pixels.
  icon: resources/icons/icon-128.png
  syncDesktopName: true
  category: Development
  synopsis: Supervise an AI agent on your phone
  maintainer: The Chaperone authors <chaperone@example.com>
  extraFiles:
    - { from: resources/package/chaperone, to: chaperone }
    # Replaces electron-builder's AppRun, which turns the sandbox off in silence where it cannot start.
    - { from: resources/package/chaperone, to: AppRun }

appImage:
  # The default is --no-sandbox.
  executableArgs: []

deb:
  # On Ubuntu 24.04, libasound2 is a virtual package with a second provider, which Electron cannot use.
  depends: [libgtk-3-0, libnss3, libasound2t64 | libasound2, libgbm1, libnotify4, libsecret-1-0, xdg-utils]
  recommends: [adb]
  fpm: [resources/package/deb-command=/usr/bin/chaperone]
