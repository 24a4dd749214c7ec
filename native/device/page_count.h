#pragma once

#include <cstdint>
#include <unordered_map>

namespace tessera {

/// The driver takes device memory in whole pages, and packs small blocks into them. A page goes back when its last
/// block does, so the blocks' addresses say how much is really held.
class PageCount {
 public:
  explicit PageCount(size_t pageBytes) : pageBytes_(pageBytes) {}

  void add(uintptr_t block, size_t bytes) {
    askedBytes_ += bytes;
    for (size_t page = block / pageBytes_; page * pageBytes_ < block + bytes; ++page) ++blocksInPage_[page];
  }

  void remove(uintptr_t block, size_t bytes) {
    askedBytes_ -= bytes;
    for (size_t page = block / pageBytes_; page * pageBytes_ < block + bytes; ++page) {
      if (--blocksInPage_[page] == 0) blocksInPage_.erase(page);
    }
  }

  /// Held, but in no block.
  size_t unusedBytes() const { return blocksInPage_.size() * pageBytes_ - askedBytes_; }

 private:
  size_t pageBytes_;
  size_t askedBytes_ = 0;
  std::unordered_map<size_t, uint32_t> blocksInPage_;
};

}  // namespace tessera
