# `npm run dist` uses this. scripts/setup/installers.mjs adds the app's id and homepage, and a release's signing.
productName: Chaperone
copyright: The Chaperone authors
# With no version in its name, an AppImage keeps its path through an update.
artifactName: ${productName}-${os}-${arch}.${ext}
icon: resources/icons/icon.png

directories:
  output: dist
  buildResources: resources/package

# All but the native packages, which are the only `dependencies`, is bundled into out/.
files:
  - out/{companion,main,ocr,phone,preload,renderer}/*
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
  entitlementsInherit: resources/package/entitlements-inherit.plist
  extendInfo:
    # macOS holds the app responsible for the Apple events that an upstream server sends.
    NSAppleEventsUsageDescription: A phone server that you added, such as mirroir, brings the phone's window forward before it types.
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
  # Windows finds the installation to replace by this, whichever id a build has. It must never change.
  guid: cecfdcaf-0b5e-5a87-bae0-c6a33516f4cf
  oneClick: true
  perMachine: false

linux:
  # The deb is made from the same folder, by scripts/setup/deb-package.mjs.
  target: [AppImage, tar.gz]
  # `chaperone` is the command, which opens this or runs it as Node.
  executableName: chaperone-app
  # It is installed at its own size, and icon themes do not look for one of 1024 pixels.
  icon: resources/icons/icon-128.png
  syncDesktopName: true
  category: Development
  extraFiles:
    - { from: resources/package/chaperone, to: chaperone }
    # Replaces electron-builder's AppRun, which turns the sandbox off in silence where it cannot start.
    - { from: resources/package/chaperone, to: AppRun }

appImage:
  # The default is --no-sandbox.
  executableArgs: []
