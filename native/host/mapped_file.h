#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace tessera {

/// A whole file, read-only. It stays readable if the file is deleted. A small one is copied instead of mapped.
class MappedFile {
 public:
  explicit MappedFile(const std::string& path);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::span<const std::byte> bytes() const { return {static_cast<const std::byte*>(data_), size_}; }

  /// Takes its pages out of this process's memory. They come back when they are read.
  void dropPages() const;

 private:
  bool isMapped() const;

  void* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace tessera
