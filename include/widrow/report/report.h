#pragma once

#include <string>

#include "widrow/fit/assessment.h"

namespace widrow {

/// A page embeds at most so many lines of its row_table.
inline constexpr Index most_report_lines = 10000;

/// What only the caller can say, in its own language.
struct ReportWording {
  std::string command;   ///< What repeats the fit. May be empty.
  std::string all_rows;  ///< A sentence on how to get every row, for a page that has only some.
};

/// One HTML page that needs no other file and no network. The same arguments give the same bytes.
std::string html_report(const Predictor& predictor, const Assessment& assessment,
                        const ReportWording& wording = {});

}  // namespace widrow
