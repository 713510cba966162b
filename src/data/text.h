#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "widrow/core/index.h"

namespace widrow::data {

/// A file's content: its bytes, and after decode(), UTF-8. A large file that needs no conversion
/// stays on disk and is read in slices, so that it never shares memory with the numbers in it.
class Text {
 public:
  using Encoding = std::optional<std::string>;

  static Text open(const std::filesystem::path& path);
  /// The bytes must outlive the result.
  static Text view(std::string_view bytes);

  /// Throws InvalidArgument if the bytes are not text.
  void decode(const Encoding& encoding);

  Index size() const { return size_; }
  /// Up to `length` bytes, which may lie in `buffer`. Threads may call this at once.
  std::string_view slice(Index offset, Index length, std::string& buffer) const;
  /// Empty for UTF-8 and for an encoding that was given.
  const std::string& guessed_encoding() const { return guessed_encoding_; }

 private:
  std::string_view in_memory() const { return owned_.empty() ? borrowed_ : owned_; }
  bool is_utf8() const;

  std::filesystem::path path_;  ///< Empty unless the text is on disk.
  std::string owned_;
  std::string_view borrowed_;
  Index size_ = 0;
  std::string guessed_encoding_;
};

}  // namespace widrow::data
