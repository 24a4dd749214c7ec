#pragma once

#include <deque>

#include "device/device_buffer.h"
#include "host/thread_pool.h"

namespace tessera {

/// Copies to a device a few megabytes at a time. The driver is slow to take ordinary memory, so threads fill one half
/// of a mapped block while the other half crosses the bus.
class Uploader {
 public:
  Uploader(Device& device, ThreadPool& pool) : device_(device), pool_(pool) {}

  /// `from` may lie on the device too, unless `inMainMemory`.
  void add(void* to, const void* from, size_t bytes, bool inMainMemory);
  bool done() const { return waiting_.empty() && staged_.bytes == 0; }
  /// May throw OutOfMemory.
  void copySome();

 private:
  struct Piece {
    std::byte* to = nullptr;
    const std::byte* from = nullptr;
    size_t bytes = 0;
    bool inMainMemory = false;
  };

  Device& device_;
  ThreadPool& pool_;
  std::deque<Piece> waiting_;
  DeviceBuffer<std::byte> staging_;
  Piece staged_;
};

}  // namespace tessera
