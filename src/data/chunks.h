#pragma once

#include <vector>

#include "data/layout.h"

namespace widrow::data {

/// Whole records, which one thread reads.
struct Chunk {
  Index offset = 0;
  Index size = 0;
  Index first_line = 0;
  Index most_rows = 0;
};

std::vector<Chunk> split_into_chunks(const Text& text, const Layout& layout);

}  // namespace widrow::data
