#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/zip.h"

namespace widrow::data {

/// An opening tag. Names are without their namespace prefix.
struct XmlTag {
  std::string_view name;
  const char** attributes = nullptr;  ///< Name, value, name, value, ..., null.

  /// The attribute's value, or nothing.
  std::string_view operator[](std::string_view attribute) const;
};

struct XmlHandlers {
  std::function<void(const XmlTag&)> open;
  /// Also gets the text since the last tag.
  std::function<void(std::string_view name, std::string_view text)> close;
};

/// Parses a member as it is unpacked. An exception from a handler is thrown again here.
void parse_xml(ZipReader& zip, const std::string& member, const XmlHandlers& handlers);

}  // namespace widrow::data
