#pragma once

#include "bvh/link_refit.h"
#include "lights/local_lights.h"
#include "scene/cloud.h"
#include "scene/material_tables.h"
#include "scene/placement.h"
#include "scene/scene_contents.h"
#include "scene/scene_effects.h"
#include "scene/table.h"

namespace tessera {

/// The tables and the top level that tie a scene's meshes and textures together. An edit makes these anew at most,
/// and nothing else. Making them allocates nothing on the device: put each of `blocks` somewhere, and then `bind`.
class SceneLayout {
 public:
  /// Throws if an id leads nowhere, or an instance lies out of range. Trees of flattened instances are taken over from
  /// `previous`, and so is its top level if refitting leaves that good.
  SceneLayout(Device& device, SceneContents contents, ThreadPool& pool, const SceneLayout* previous = nullptr);
  SceneLayout(const SceneLayout&) = delete;
  SceneLayout& operator=(const SceneLayout&) = delete;

  /// Moves instances and changes materials in a bound layout, if that needs no other memory or kernels, and leaves the
  /// top level good. Otherwise it returns false, or throws as the constructor does, and changes nothing.
  bool editInPlace(const MaterialsById& materials, const InstancesById& instances);

  /// Must follow every edit of a bound layout, before any ray is traced.
  void stylePoints(const PointStyle& style, ThreadPool& pool);

  const SceneContents& contents() const { return contents_; }
  /// All the memory that the scene needs.
  const Blocks& blocks() const { return blocks_; }
  /// Writes the blocks' addresses into the tables and the view, if any has moved.
  void bind();
  /// Tells each block how often the kernels have read it since the last call. Too few samples are left for the next.
  void measureReads();

  const SceneView& view() const { return view_; }
  /// Some instance needs the alpha test.
  bool hasCutouts() const { return hasCutouts_; }
  /// Some instance needs the layered shading kernel, or lets shadow rays through.
  bool hasLayers() const { return hasLayers_; }
  bool hasGlass() const { return hasGlass_; }
  /// Some instance has strands, motion or a volume, which only the effect kernels can trace.
  bool hasEffectShapes() const { return hasEffectShapes_; }
  /// That, or subsurface scattering.
  bool hasEffects() const { return effects_.present(); }
  bool isTimed() const { return effects_.timed(); }
  /// Empty if there is no instance.
  const Box& bounds() const { return bounds_; }
  /// The greatest radiance of any light.
  float peakRadiance() const;
  uint32_t topLevels() const { return topLevels_; }
  /// Triangles, points and cells, with instances multiplied.
  uint64_t shapeCount() const { return shapeCount_; }

 private:
  struct Draft;
  struct Move;
  using BakedKey = std::pair<const Geometry*, std::array<uint32_t, 12>>;
  struct Link {
    InstanceLink node;
    const DeviceTree* tree;
  };

  void addInstance(Draft& draft, const std::string& id, const InstanceRecord& record);
  /// Notes what an instance's materials need, and returns its `cutoutSlots`.
  uint32_t noteMaterials(Draft& draft, const InstanceRecord& record, const Geometry& mesh);
  void layOutEffects(Draft& draft);
  const DeviceTree& treeOf(Draft& draft, const Geometry& mesh, const Placement& placement);
  bool refitTopLevel(const SceneLayout& previous, std::span<const Primitive> boxes);
  void buildTopLevel(Draft& draft);
  Glow glowOf(const MaterialRecord& record) const;
  void layOutLights();
  /// Nothing if it is more than a move that can be made in place.
  std::optional<Move> moveOf(const std::string& id, const InstanceRecord& record) const;
  /// Nothing if the edit touches no emitter.
  std::optional<std::vector<EmissiveMesh>> emissiveAfter(const MaterialsById& materials,
                                                         std::span<const Move> moves) const;
  void applyMoves(std::span<const Move> moves, const LinkRefit::Plan& refit);
  void listBlocks();
  void bindTextures();
  void bindMeshes();
  /// In `reads_`: the paths shaded, then each mesh, then each level of each texture.
  static size_t counterOfMesh(size_t index) { return 1 + index; }
  size_t counterOfTexture(size_t index) const {
    return counterOfMesh(contents_.meshes.size()) + index * kMaxTextureLevels;
  }

  Device& device_;
  SceneContents contents_;
  Table<Texture> textures_;
  IndexById materialIndices_;
  MaterialTables materials_;
  Table<MeshView> meshes_;
  Table<Instance> instances_;
  HostVector<uint32_t> instanceMeshes_;
  Table<uint32_t> slotMaterials_;
  Table<WideNode> top_;
  LinkRefit topRefit_;
  SceneEffects effects_;
  HostVector<Link> links_;
  Table<uint64_t> reads_;
  std::map<BakedKey, std::shared_ptr<DeviceTree>> bakedTrees_;
  /// With their instances.
  std::vector<std::pair<uint32_t, DeviceCloud*>> clouds_;
  /// In the order of their instances.
  std::vector<EmissiveMesh> emissive_;
  LocalLights localLights_;
  DistantLights distantLights_;
  Box bounds_;
  Blocks blocks_;
  uint64_t boundMoves_ = 0;
  SceneView view_{};
  bool hasCutouts_ = false, hasLayers_ = false, hasGlass_ = false, hasEffectShapes_ = false;
  /// Of what shines and is not sampled: unlit materials, and all that glows and is no mesh.
  float peakUnlit_ = 0;
  uint32_t topLevels_ = 0;
  uint64_t shapeCount_ = 0;
};

}  // namespace tessera
