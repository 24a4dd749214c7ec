# `npm run dist` adds the Electron folder to use, and archives the result.
appId: tessera
productName: Tessera
npmRebuild: false
publish: null
directories:
  output: dist
electronLanguages: [en-US]
files:
  - out/{main,preload,renderer}/**
  # Only sharp's WebAssembly build behaves in a utility process.
  - '!**/node_modules/@img/sharp-{linux,libvips}*/**'
asarUnpack:
  - '**/node_modules/@img/**'
extraResources:
  - { from: build/native/tessera.node, to: native/tessera.node }
  - { from: build/native/tessera-bench, to: native/tessera-bench }
  - { from: build/native/tessera-compile, to: native/tessera-compile }
  - { from: build/native/denoise, to: native/denoise }
  - { from: build/native/volume, to: native/volume }
  - { from: assets, to: assets }
extraFiles:
  - { from: build/THIRD-PARTY-NOTICES.txt, to: THIRD-PARTY-NOTICES.txt }
linux:
  target: dir
  executableName: tessera
  category: Graphics
  icon: assets/icon.png
