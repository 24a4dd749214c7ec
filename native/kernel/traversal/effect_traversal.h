// The one traversal, for scenes with strands, motion or volumes. It adds shapes and moving boxes, and no state to park.
#pragma once

#include "kernel/motion/moving_boxes.h"
#include "kernel/motion/moving_triangle.h"
#include "kernel/points/any_shape.h"
#include "kernel/strands/segment.h"
#include "kernel/traversal/traversal.h"
#include "kernel/volumes/tracking.h"

namespace tessera {

/// Its queries also have `time()`, `onlyLink()` and `kSeesGlow`. An instance that is no still mesh or cloud has its
/// MeshView in place of its shapes.
class EffectTraversal : public Traversal<WideNode, AnyShape, Levels::kTwo> {
 public:
  static constexpr bool kHasEffects = true;

  HOST_DEVICE EffectTraversal(const TopLevel<WideNode>& top, const EffectTables& effects)
      : Traversal(top), effects_(effects) {}

  /// Follows `start` and `resume`.
  template <typename Query>
  HOST_DEVICE void takeOn(Query& query) {
    query.recall();
    time_ = mayUse(Feature::kMotion) && effects_.timed ? query.time() : 0.0F;
    seesGlow_ = Query::kSeesGlow;
  }

  /// Follows `start`. The ray sees the one instance alone.
  HOST_DEVICE void confineTo(uint32_t linkNode) { state_.linkNode = linkNode; }

  HOST_DEVICE void resume(const TraversalState& state) { state_ = state; }

  HOST_DEVICE void aim(const Ray& worldRay) {
    Ray ray = worldRay;
    tree_ = top_.nodes;
    keyed_ = effects_.top;
    if (inMesh()) ray = aimAtShapes(worldRay);
    aimAtNodes(ray);
  }

  HOST_DEVICE void visitNode() {
    const WideNode* node = takeNode();
    const WideBoxes* stored = boxesOf(node);
    const WideBoxes boxes = loadConstant(stored);
    leaveNode(node, boxes, slotsHitIn(boxes, stored));
  }

  /// The parts of a visit. In a tree that moves, the boxes of the next key follow these.
  HOST_DEVICE const WideBoxes* boxesOf(const WideNode* node) const {
    if (!moves()) return &node->boxes;
    return keyed_.boxes + ((node - tree_) * keyed_.keyCount + KeyPair::at(time_, keyed_.keyCount).first);
  }
  HOST_DEVICE uint32_t slotsHitIn(const WideBoxes& boxes, const WideBoxes* stored) const {
    if (!moves()) return Traversal::slotsHitIn(boxes);
    return hitSlotsBetween(boxes, loadConstant(stored + 1), KeyPair::at(time_, keyed_.keyCount).weight, nodeProbe_,
                           state_.tMax);
  }

  /// Asks the CPU's cache for what `testShape` reads first, or with `deep` for what that leads to.
  void fetchShapeAhead(bool deep) const {
    const ShapePlace place{link().meshShapes, ShapeGroup(state_.shapes).take(Triangle::kQuads)};
    const auto& view = *reinterpret_cast<const MeshView*>(place.shapes);
    const uint32_t index = place.quad / Triangle::kQuads;
    if (kind_ == GeometryKind::kStrands) {
      deep ? prefetch(view.strands.points + view.strands.segments[index] + 1) : prefetch(view.strands.segments + index);
    } else if (kind_ == GeometryKind::kMesh && !deep) {
      AnyShape::fetchAhead(place);
    }
  }

  /// A volume's cell may take many calls.
  template <typename Query>
  HOST_DEVICE void testShape(Query& query) {
    const ShapeGroup before = state_.shapes;
    const ShapePlace place = takeShape();
    const uint32_t index = place.quad / Triangle::kQuads;
    const auto& view = *reinterpret_cast<const MeshView*>(place.shapes);
    ShapeHit hit{};
    if (isA<GeometryKind::kStrands>(kind_)) {
      const uint32_t segment = loadConstant(view.strands.segments + index);
      hit = StrandSegment::at(view.strands, segment).meet(shapeProbe_.origin, shapeProbe_.shear, segment);
    } else if (isA<GeometryKind::kVolume>(kind_)) {
      if (!trackCell(view.volume, loadConstant(view.volume.order + index), hit)) state_.shapes = before;
    } else if (isA<GeometryKind::kDeformingMesh>(kind_)) {
      const Triangle::Seen seen = movingTriangleSeen(view.poses, index, time_, shapeProbe_);
      if (seen.isCrossed()) hit = seen.hit(shapeProbe_);
    } else {
      hit = AnyShape::seen(place, shapeProbe_).met;
    }
    if (hit.t > 0.0F && hit.t <= state_.tMax) offer(query, hit);
  }

 private:
  HOST_DEVICE bool moves() const { return mayUse(Feature::kMotion) && keyed_.boxes != nullptr; }

  /// Returns the ray in the instance's space.
  HOST_DEVICE Ray aimAtShapes(const Ray& worldRay) {
    const auto& instance = *reinterpret_cast<const InstanceLink*>(top_.nodes + state_.linkNode);
    const InstanceEffects& effects = effects_.instances[instance.instance];
    const auto& view = *reinterpret_cast<const MeshView*>(instance.meshShapes);
    const Affine inwards = loadConstant(&instance.worldToMesh);
    Ray ray{inwards.point(worldRay.origin), worldRay.tMax, inwards.vector(worldRay.direction), worldRay.pixel};
    if (mayUse(Feature::kMotion) && effects.keyCount > 0) {
      ray = inSpaceOf(KeyPair::at(time_, effects.keyCount).between(effects_.keys + effects.firstKey), worldRay);
      if (!(largest(absolute(ray.direction)) > 0.0F)) state_.trail.low = 0;
    }
    tree_ = static_cast<const WideNode*>(instance.meshTree);
    kind_ = effects.kind;
    keyed_ = {};
    if (isA<GeometryKind::kDeformingMesh>(kind_)) keyed_ = {view.poses.boxes, view.poses.count};
    // Strands and cells take the ray as it is, and keep it in the registers of the triangles' probe.
    shapeProbe_ = {ray.origin, ray.direction, 0};
    if (isA<GeometryKind::kVolume>(kind_)) {
      const float voxels = length(worldRay.direction) * cbrtf(fabsf(inwards.determinant()));
      const MaterialEffects& material = effects_.materials[effects.material];
      shapeProbe_.axisZ = hashOf(worldRay, hash(instance.instance));
      perDensity_ = voxels * material.density;
      perGlow_ = seesGlow_ && material.glow > 0.0F ? voxels * kSpecksPerSide / view.volume.longestSide : 0.0F;
    } else if (!isA<GeometryKind::kStrands>(kind_)) {
      shapeProbe_ = Triangle::Probe::of(ray.origin, ray.direction);
    }
    return ray;
  }

  /// Two levels postpone no shapes, so those words keep the progress, and are parked with the rest.
  HOST_DEVICE bool trackCell(const VolumeView& volume, uint32_t cell, ShapeHit& hit) {
    ShapeGroup& kept = state_.postponed;
    TrackingProgress progress{bitCast<float>(kept.firstShape), kept.occupied};
    const VolumeRay ray{shapeProbe_.origin, shapeProbe_.shear, shapeProbe_.axisZ, perDensity_, perGlow_};
    const bool done = CellTracker(volume, cell).track(ray, state_.tMax, progress, [&](Collision met) {
      hit = {met.t, met.t, met.heat, cell};
    });
    kept = done ? ShapeGroup{} : ShapeGroup{bitCast<uint32_t>(progress.gone), progress.collisions, 0};
    return done;
  }

  const EffectTables& effects_;
  /// These are of the tree being walked.
  KeyedBoxes keyed_{};
  GeometryKind kind_{};
  float perDensity_ = 0, perGlow_ = 0;
  float time_ = 0;
  bool seesGlow_ = false;
};

}  // namespace tessera
