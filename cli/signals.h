#pragma once

#include <atomic>
#include <utility>
#include <vector>

namespace widrow::cli {

inline constexpr int interrupted_status = 130;

/// While this lives, Ctrl-C and SIGTERM end the program with interrupted_status, and a write that
/// cannot be done fails instead of ending it.
class SignalHandlers {
 public:
  SignalHandlers();
  SignalHandlers(const SignalHandlers&) = delete;
  SignalHandlers& operator=(const SignalHandlers&) = delete;
  ~SignalHandlers();

 private:
  std::vector<std::pair<int, void (*)(int)>> replaced_;
};

/// While this lives, the first Ctrl-C only sets stop_requested(). A second ends the program.
class FinishFirst {
 public:
  FinishFirst();
  FinishFirst(const FinishFirst&) = delete;
  FinishFirst& operator=(const FinishFirst&) = delete;
  ~FinishFirst();
};

const std::atomic<bool>& stop_requested();

}  // namespace widrow::cli
