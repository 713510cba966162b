#pragma once

#include <chrono>

#include "widrow/fit/job.h"

namespace widrow::cli {

/// Progress on standard error: a bar on a terminal, which is gone once this is, and elsewhere a
/// line now and then. Short work shows nothing.
class ProgressDisplay {
 public:
  ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  void update(const Progress& progress);

 private:
  void draw_bar(double fraction, const std::string& figures, const std::string& stage);

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool is_terminal_;
  double next_;  ///< When to show something again. Like the others, in seconds from the start.
  double expected_end_ = 0;
  int drawn_ = 0;  ///< The characters of the bar on the screen.
};

}  // namespace widrow::cli
