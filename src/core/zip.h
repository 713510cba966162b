#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

struct zip;

namespace widrow {

/// A zip file of (name, bytes) members, stored in that order with a fixed date.
std::string write_zip(const std::vector<std::pair<std::string, std::string>>& members);

/// Reads members from the untrusted bytes of a zip file, which must outlive it.
class ZipReader {
 public:
  /// Throws InvalidArgument once more than `most_bytes` have been asked for, in all.
  ZipReader(std::string_view bytes, std::uint64_t most_bytes);
  std::string read(const std::string& name);

 private:
  std::shared_ptr<zip> archive_;
  std::uint64_t bytes_left_;
};

}  // namespace widrow
