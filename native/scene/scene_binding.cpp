// The part of SceneLayout that deals with where its blocks lie.
#include <algorithm>

#include "scene/scene_layout.h"

namespace tessera {
namespace {

constexpr uint64_t kFewestPathsCounted = 64;

}  // namespace

void SceneLayout::listBlocks() {
  textures_.items.resize(contents_.textures.size());
  meshes_.items.resize(contents_.meshes.size());
  reads_.items.resize(counterOfTexture(contents_.textures.size()));
  const auto add = [this](auto& table, MemoryUse use) {
    table.seal(device_, use);
    blocks_.push_back(&table.block);
  };
  add(textures_, MemoryUse::kTextures);
  add(meshes_, MemoryUse::kGeometry);
  add(instances_, MemoryUse::kGeometry);
  add(slotMaterials_, MemoryUse::kGeometry);
  add(top_, MemoryUse::kAccelerationStructure);
  add(reads_, MemoryUse::kTextures);
  materials_.listBlocks(blocks_);
  effects_.listBlocks(blocks_);
  localLights_.listBlocks(blocks_);
  for (const auto& [id, mesh] : contents_.meshes) mesh->listBlocks(blocks_);
  for (const auto& [key, tree] : bakedTrees_) tree->listBlocks(blocks_);
  for (const auto& [id, texture] : contents_.textures) texture->listBlocks(blocks_);
  distantLights_.listBlocks(blocks_);
}

void SceneLayout::bind() {
  uint64_t moves = 0;
  for (const MovableBlock* block : blocks_) moves += block->moves();
  if (moves == boundMoves_) return;
  bindTextures();
  bindMeshes();
  slotMaterials_.write(device_);
  reads_.write(device_);

  view_.top = {top_.data(), links_.size() == 1 ? links_[0].node : InstanceLink{}, links_.empty(),
               std::any_of(links_.begin(), links_.end(), [](const Link& link) { return link.tree->isCompact(); }),
               !clouds_.empty()};
  view_.instances = instances_.data();
  view_.slotMaterials = slotMaterials_.data();
  view_.lights = {distantLights_.environmentView(), distantLights_.sunView(), localLights_.view()};
  view_.effects = effects_.bind(device_);
  view_.pathsShaded = reads_.data();
  boundMoves_ = moves;
}

void SceneLayout::bindTextures() {
  size_t index = 0;
  for (const auto& [id, texture] : contents_.textures) {
    textures_.items[index] = texture->view(reads_.data() + counterOfTexture(index));
    ++index;
  }
  textures_.write(device_);
  materials_.bind(device_, textures_.data(), view_);
}

void SceneLayout::bindMeshes() {
  size_t index = 0;
  for (const auto& [id, mesh] : contents_.meshes) {
    mesh->bind();
    meshes_.items[index] = mesh->view(reads_.data() + counterOfMesh(index));
    ++index;
  }
  for (size_t instance = 0; instance < instances_.items.size(); ++instance) {
    instances_.items[instance].mesh = meshes_.data() + instanceMeshes_[instance];
  }
  for (auto& [node, tree] : links_) {
    node.meshTree = tree->nodes();
    const Instance& instance = instances_.items[node.instance];
    if (instance.kind == GeometryKind::kMesh) {
      node.meshShapes = tree->isCompact() ? IndexedTriangles::asShapes(instance.mesh) : tree->shapes();
    } else if (instance.kind == GeometryKind::kCloud) {
      node.meshShapes = PointShape::asShapes(meshes_.items[instanceMeshes_[node.instance]].cloud.points);
    } else {
      node.meshShapes = reinterpret_cast<const Vec4*>(instance.mesh);
    }
    top_.items[node.ownIndex].boxes = bitCast<WideBoxes>(node);
  }
  meshes_.write(device_);
  instances_.write(device_);
  top_.write(device_);
}

void SceneLayout::measureReads() {
  HostVector<uint64_t> counts(reads_.items.size());
  device_.copy(counts.data(), reads_.data(), reads_.block.bytes());
  if (counts[0] < kFewestPathsCounted) return;
  reads_.write(device_);
  const auto paths = static_cast<double>(counts[0]);
  size_t index = 0;
  for (const auto& [id, mesh] : contents_.meshes)
    mesh->noteReads(static_cast<double>(counts[counterOfMesh(index++)]), paths);
  index = 0;
  for (const auto& [id, texture] : contents_.textures) texture->noteReads(&counts[counterOfTexture(index++)], paths);
}

}  // namespace tessera
