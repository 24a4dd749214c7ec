// Two-level stackless traversal, one step at a time.
#pragma once

#include "kernel/traversal/trail.h"
#include "kernel/traversal/triangle.h"

namespace tessera {

/// All that a ray has learnt so far. With the ray itself, it is enough to go on in another launch.
struct TraversalState {
  /// In the tree being walked: the top level's, or a mesh's.
  Trail trail;
  /// Where to go on in the top level once the mesh is done.
  Trail topTrail;
  /// The top-level node whose mesh is being walked, or kNone.
  uint32_t instanceNode;
  /// Of the last node's shapes: where they start, which exist, and which are still to test.
  uint32_t firstShape, occupiedShapes, pendingShapes;
  float tMax;
};

/// A hit that a query may take or pass over.
template <typename Shape>
struct Candidate {
  ShapeHit hit;
  /// No nearer than the last hit taken, but just as near.
  bool tied;
  const Shape* shape;
  const InstanceLink* link;
};

enum class Verdict { kIgnore, kShorten, kStop };

/// A query gives its ray with `ray()` and judges hits with `consider(Candidate)`.
template <typename Node, typename Shape>
class Traversal {
 public:
  /// `top` is null for an empty scene.
  HOST_DEVICE explicit Traversal(const Node* top) : top_(top), tree_(top) {}

  HOST_DEVICE const TraversalState& state() const { return state_; }
  HOST_DEVICE bool finished() const { return (state_.trail.low | state_.pendingShapes) == 0; }

  HOST_DEVICE void start(const Ray& ray) {
    state_.trail = top_ != nullptr ? Trail::atRoot() : Trail{};
    state_.tMax = ray.tMax;
    enterTop(ray);
  }

  HOST_DEVICE void resume(const Ray& ray, const TraversalState& state) {
    enterTop(ray);
    state_ = state;
    if (state.instanceNode != kNone) enterMesh(ray, loadConstant(link()));
  }

  /// Visits at most one node and tests at most one shape, which keeps a warp's lanes in step. Safe once finished.
  template <typename Query>
  HOST_DEVICE void step(Query& query) {
    if (state_.pendingShapes == 0 && !state_.trail.finished()) visitNode(query);
    if (state_.pendingShapes != 0) testShape(query);
    if (finished() && !state_.topTrail.finished()) {
      state_.trail = state_.topTrail;
      enterTop(query.ray());
    }
  }

 private:
  HOST_DEVICE const InstanceLink* link() const {
    return reinterpret_cast<const InstanceLink*>(top_ + state_.instanceNode);
  }

  HOST_DEVICE void enterTop(const Ray& ray) {
    state_.topTrail.low = 0;
    state_.instanceNode = kNone;
    tree_ = top_;
    nodeProbe_ = Node::Probe::of(ray.origin, ray.direction);
  }

  /// The direction is not normalised again, so t means the same in every space.
  HOST_DEVICE void enterMesh(const Ray& ray, const InstanceLink& instance) {
    const Vec3 origin = instance.worldToMesh.point(ray.origin);
    const Vec3 direction = instance.worldToMesh.vector(ray.direction);
    tree_ = static_cast<const Node*>(instance.meshTree);
    nodeProbe_ = Node::Probe::of(origin, direction);
    shapeProbe_ = Shape::Probe::of(origin, direction);
  }

  template <typename Query>
  HOST_DEVICE void visitNode(const Query& query) {
    Trail& trail = state_.trail;
    const uint32_t index = trail.take(nodeProbe_.nearest(trail.pendingSlots()));
    const Node* node = tree_ + index;
    const typename Node::Boxes boxes = loadConstant(&node->boxes);
    if (boxes.occupied == 0) {
      trail.climb(tree_, node);
      state_.topTrail = trail;
      state_.instanceNode = index;
      trail = Trail::atRoot();
      enterMesh(query.ray(), bitCast<InstanceLink>(boxes));
      return;
    }

    const uint32_t hits = hitSlots(boxes, nodeProbe_, state_.tMax);
    state_.firstShape = boxes.firstShape;
    state_.occupiedShapes = boxes.occupied >> kNodeSlots;
    state_.pendingShapes = hits >> kNodeSlots;
    if ((hits & 0xFFU) != 0) {
      trail.descend(boxes.children, hits & 0xFFU);
    } else {
      trail.climb(tree_, node);
    }
  }

  template <typename Query>
  HOST_DEVICE void testShape(Query& query) {
    const uint32_t pending = state_.pendingShapes;
    const uint32_t rank = countBits(state_.occupiedShapes & ~pending & (pending - 1));
    state_.pendingShapes = pending & (pending - 1);
    const Vec4* quads = reinterpret_cast<const Vec4*>(tree_) + (state_.firstShape + rank * Shape::kQuads);
    const auto* shape = reinterpret_cast<const Shape*>(quads);

    ShapeHit hit;
    if (!Shape::intersect(shape, shapeProbe_, state_.tMax, hit)) return;
    const Verdict verdict = query.consider(Candidate<Shape>{hit, hit.t == state_.tMax, shape, link()});
    if (verdict == Verdict::kShorten) state_.tMax = hit.t;
    if (verdict == Verdict::kStop) state_.trail.low = state_.topTrail.low = state_.pendingShapes = 0;
  }

  const Node* top_;
  const Node* tree_;
  TraversalState state_{};
  typename Node::Probe nodeProbe_{};
  typename Shape::Probe shapeProbe_{};
};

}  // namespace tessera
