# `npm run dist` fills build/package and names the Electron to use. On Linux it makes the .deb and the archive from the
# unpacked app itself, by what this file says, since electron-builder's own need tools that it downloads.
appId: tessera
productName: Tessera
npmRebuild: false
publish: null
directories:
  output: release
  buildResources: packaging
electronLanguages: [en-US]
files:
  - out/{main,preload,renderer}/**
  - '!out/cli/**'
  # Only sharp's WebAssembly build behaves in a utility process.
  - '!**/node_modules/@img/sharp-{linux,win32,libvips}*/**'
asarUnpack:
  - '**/node_modules/@img/**'
extraResources:
  # The window and the command line share the addon and its programs.
  - { from: out/cli, to: native }
  - { from: out/cli/node_modules, to: native/node_modules }
  - { from: build/package/native, to: native }
  - { from: assets, to: assets }
extraFiles:
  - { from: build/package/texts, to: . }

# The command line has a Node of its own, so Electron need never act as one.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  grantFileProtocolExtraPrivileges: false

# Tables, pictures and zip files open too, but belong to other programs.
fileAssociations:
  - { ext: tessera, description: Tessera project, mimeType: application/x-tessera-project }
  - { ext: glb, description: glTF model, mimeType: model/gltf-binary }
  - { ext: gltf, description: glTF model, mimeType: model/gltf+json }
  - { ext: usdz, description: USD package, mimeType: model/vnd.usdz+zip }
  - { ext: usda, description: USD scene, mimeType: model/vnd.usda }
  - { ext: [usd, usdc], description: USD scene, mimeType: model/x-usd }
  - { ext: fbx, description: FBX model, mimeType: model/x-fbx }
  - { ext: obj, description: OBJ model, mimeType: model/obj }
  - { ext: ply, description: PLY model, mimeType: model/x-ply }
  - { ext: stl, description: STL model, mimeType: model/stl }
  - { ext: las, description: LAS point cloud, mimeType: application/vnd.las }
  - { ext: laz, description: LAZ point cloud, mimeType: application/vnd.laszip }
  - { ext: [pts, xyz, xyzrgb, xyzn], description: Point cloud, mimeType: model/x-point-list }
  - { ext: hair, description: Hair model, mimeType: model/x-hair }
  - { ext: [vdb, nvdb], description: VDB volume, mimeType: model/x-vdb }

linux:
  target: dir
  executableName: tessera
  icon: assets/icon.png
  category: Graphics;3DGraphics;Viewer
  maintainer: The Tessera project
  extraFiles:
    - { from: packaging/tessera, to: bin/tessera }
deb:
  # `a | b` accepts either: Debian 13 renamed some libraries.
  depends:
    - libasound2t64 | libasound2
    - libgtk-3-0t64 | libgtk-3-0
    - libgbm1
    - libnss3
    - libudev1
    # Chromium loads it by name, and aborts without it.
    - libx11-xcb1
  recommends:
    - ffmpeg
    - libgl1

win:
  target: nsis
  icon: assets/icon.png
  extraFiles:
    - { from: packaging/tessera.cmd, to: bin/tessera.cmd }
nsis:
  oneClick: false
  # File associations need it.
  perMachine: true
  allowToChangeInstallationDirectory: true
  artifactName: tessera-${version}-windows-${arch}.${ext}
