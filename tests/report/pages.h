#pragma once

#include <string>

#include "fit/tables.h"
#include "widrow/report/report.h"

namespace widrow::test {

inline FitResult assessed_fit(const Table& table, const FitOptions& options = {},
                              const Table* test = nullptr) {
  return quick_fit(table, options, {.test = test, .assess = true});
}

inline std::string page_of(const FitResult& result) {
  return html_report(result.predictor, *result.assessment);
}

/// A download of a page whose names need no escapes.
inline Table download_of(const std::string& page, const std::string& file) {
  const std::string opening = "<span hidden>";
  const std::size_t end = page.find("</span><button data-file=\"" + file);
  const std::size_t start = page.rfind(opening, end) + opening.size();
  return parse_table(page.substr(start, end - start), {.header = true, .known_text = {"unit"}});
}

}  // namespace widrow::test
