#pragma once

#include <vector>

#include "data/header.h"
#include "data/layout.h"

namespace widrow::data {

/// Whether a last row whose first filled cell is `label` sums up the others. If so, notes that it
/// is left out.
bool leaves_out_summary(std::string_view label, Index field, const HeaderFinder& finder,
                        Notes& notes);

/// Moves the end of the layout above a code fence, and above last rows that have "Total" or "Mean"
/// where a number or a date should be.
void drop_footer(const Text& text, const HeaderFinder& finder, Layout& layout, Notes& notes);

/// Among labels, "Total" may be one more. Removes such a last row only if it holds a column's sum.
void drop_totals(std::vector<Column>& columns, Notes& notes);

}  // namespace widrow::data
