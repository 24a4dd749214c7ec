#include "scene/instance_list.h"

#include <algorithm>

namespace tessera {

std::optional<uint32_t> InstanceList::indexOf(const std::string& id) const {
  const auto found =
      std::partition_point(entries_.begin(), entries_.end(), [&](const auto& entry) { return entry->first < id; });
  if (found == entries_.end() || (*found)->first != id) return std::nullopt;
  return static_cast<uint32_t>(found - entries_.begin());
}

void InstanceList::change(const InstancesById& changed, const std::vector<std::string>& removed) {
  decltype(entries_) added;
  for (const Entry& entry : changed) {
    const std::optional<uint32_t> index = indexOf(entry.first);
    (index ? entries_[*index] : added.emplace_back()) = std::make_shared<const Entry>(entry);
  }
  if (!added.empty()) {
    const auto firstAdded = entries_.insert(entries_.end(), added.begin(), added.end());
    std::inplace_merge(entries_.begin(), firstAdded, entries_.end(),
                       [](const auto& a, const auto& b) { return a->first < b->first; });
  }

  std::vector<uint32_t> leaving;
  for (const std::string& id : removed) {
    if (const std::optional<uint32_t> index = indexOf(id)) leaving.push_back(*index);
  }
  for (const uint32_t index : leaving) entries_[index] = nullptr;
  if (!leaving.empty()) std::erase(entries_, nullptr);
}

}  // namespace tessera
