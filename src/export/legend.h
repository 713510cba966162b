// What each position of x and y means, in words that are safe within any comment.
#pragma once

#include "export/subject.h"

namespace widrow::exporting {

/// Every export's first line has this.
inline constexpr std::string_view signature = "Written by widrow";

std::vector<std::string> input_legend(const Encoding& encoding);
std::vector<std::string> output_legend(const Encoding& encoding);

/// As `widrow predict` names a classifier's columns; for regression, the targets' names.
std::vector<std::string> output_names(const Encoding& encoding);

/// How a language writes a position, such as x[0] or x(1, :).
struct Subscript {
  const char* pattern;  ///< Receives the letter and the number.
  Index first;
};

/// The comment that opens a file: the model, `usage`, and both legends. Each line gets `margin`.
std::string opening_comment(const Subject& subject, std::string_view usage, Subscript subscript,
                            std::string_view margin);

/// Sentences on what a stepping model is given.
std::string measured_usage(const Subject& subject);

}  // namespace widrow::exporting
