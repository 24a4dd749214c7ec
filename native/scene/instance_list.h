#pragma once

#include <map>
#include <memory>
#include <optional>

#include "host/host_memory.h"
#include "kernel/base/vec.h"

namespace tessera {

struct InstanceRecord {
  std::string mesh;
  /// An id for each of the mesh's material slots.
  std::vector<std::string> materials;
  Affine meshToWorld = kIdentity;
  /// Empty, or 2 to kMostMotionKeys transforms while the shutter is open.
  std::vector<Affine> motion{};
};

using InstancesById = std::map<std::string, InstanceRecord>;

/// Instances in the order of their ids. There may be millions, so a copy shares the records.
class InstanceList {
 public:
  using Entry = InstancesById::value_type;

  size_t size() const { return entries_.size(); }
  const Entry& operator[](size_t index) const { return *entries_[index]; }
  std::optional<uint32_t> indexOf(const std::string& id) const;

  /// Additions and updates, and then removals.
  void change(const InstancesById& changed, const std::vector<std::string>& removed);

 private:
  HostVector<std::shared_ptr<const Entry>> entries_;
};

}  // namespace tessera
