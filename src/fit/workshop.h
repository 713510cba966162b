#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>

#include "widrow/fit/job.h"

namespace widrow {

/// The latest state of each of a fit's runs, kept in a file. A fit is deterministic, so resuming is
/// doing it again while each run picks up its saved state: a finished run then costs nothing.
class Checkpoint {
 public:
  using Clock = std::chrono::steady_clock;

  /// `fingerprint` stands for the data and the options. With `resume`, it must match the file's.
  Checkpoint(std::filesystem::path path, double seconds, std::uint64_t fingerprint, bool resume);

  std::optional<Json> find(const std::string& run) const;
  /// Whether a state taken at `time` is old enough to be taken again.
  bool is_stale(Clock::time_point time) const;
  /// Also writes the file, if that is stale.
  void store(const std::string& run, Json state);
  void write();

 private:
  std::filesystem::path path_;
  double seconds_;
  std::string fingerprint_;
  mutable std::recursive_mutex mutex_;
  std::map<std::string, Json> runs_;
  Clock::time_point written_ = Clock::now();
};

/// What the jobs of one fit share.
struct Workshop {
  Monitor monitor;
  std::optional<Checkpoint> checkpoint;
  std::atomic<bool> halted = false;     ///< A callback asked to stop, or a job failed.
  std::atomic<bool> cut_short = false;  ///< Some run did less than it would have.
  std::mutex mutex;                     ///< Guards `progress` and the monitor's functions.
  Progress progress;
};

}  // namespace widrow
