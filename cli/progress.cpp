#include "cli/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "cli/output.h"
#include "cli/signals.h"
#include "widrow/core/system.h"

namespace widrow::cli {
namespace {

bool can_redraw() {
  const char* type = std::getenv("TERM");
  return terminal_width() > 0 && !(type && std::string_view(type) == "dumb");
}

std::string duration_text(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::max(1.0, std::ceil(seconds)));
  if (seconds < 90 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

ProgressDisplay::ProgressDisplay() : is_terminal_(can_redraw()), next_(is_terminal_ ? 0.5 : 3) {}

ProgressDisplay::~ProgressDisplay() {
  constexpr int echoed = 2;  // "^C"
  if (drawn_ > 0) print_aside(fmt::format("\r{:{}}\r", "", drawn_ + echoed));
}

void ProgressDisplay::update(const Progress& progress) {
  const double now =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  if (now < next_) return;
  next_ = now + (is_terminal_ ? 0.1 : std::clamp(now / 2, 5.0, 120.0));

  std::string figures = fmt::format("{:.0f}%", std::floor(100 * progress.fraction));
  if (stop_requested()) {
    figures += ", stopping";
  } else if (progress.fraction > 0) {
    // Runs that stop early make the fraction jump, so a bar's estimate follows it gradually.
    const double gain = is_terminal_ && expected_end_ > now ? 0.2 : 1;
    expected_end_ += gain * (now / progress.fraction - expected_end_);
    figures += fmt::format(", about {} left", duration_text(expected_end_ - now));
  }
  if (is_terminal_)
    draw_bar(progress.fraction, figures, progress.stage);
  else
    print_aside(fmt::format("{}: {}\n", progress.stage, figures));
}

void ProgressDisplay::draw_bar(double fraction, const std::string& figures,
                               const std::string& stage) {
  // A line that wraps cannot be redrawn, so there is room left for the echo of Ctrl-C.
  const int width = std::clamp(terminal_width() - 3, 1, 100);
  const int length = std::clamp(width - 52, 8, 40);
  const std::string done(static_cast<int>(fraction * length), '#');
  std::string line = fmt::format("[{:.<{}}] {}: {}", done, length, figures, stage);
  line.resize(width, ' ');
  drawn_ = width;
  print_aside('\r' + line);
}

}  // namespace widrow::cli
