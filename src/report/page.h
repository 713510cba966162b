#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/findings.h"
#include "widrow/data/table.h"

namespace widrow::report {

/// Builds an HTML page from the top down. Every argument is plain text, and stays so.
class Page {
 public:
  Page(const std::string& title, const std::string& subtitle);

  void heading(std::string_view text, int level = 2, bool printed = true);
  void paragraph(std::string_view text);
  void findings(const std::vector<Finding>& findings);
  void list(const std::vector<std::string>& items);
  void code(std::string_view text);
  /// Columns from `first_number` on are aligned as numbers.
  void table(const Grid& grid, std::size_t first_number);
  /// Side by side, each with a button that saves it. Listings are left out.
  void figures(const std::vector<Figure>& figures);
  /// A button that saves a CSV file.
  void download(const std::string& title, std::string_view caption, const Table& table);

  std::string finish() const;

 private:
  void element(std::string_view tag, std::string_view text, std::string_view attributes = "");

  std::string title_;
  std::string body_;
  int figure_count_ = 0;
};

}  // namespace widrow::report
