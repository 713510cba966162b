#include <fmt/format.h>

#include <utility>

#include "fit/workshop.h"
#include "widrow/core/archive.h"
#include "widrow/core/error.h"
#include "widrow/core/system.h"

namespace widrow {

Checkpoint::Checkpoint(std::filesystem::path path, double seconds, std::uint64_t fingerprint,
                       bool resume)
    : path_(std::move(path)), seconds_(seconds), fingerprint_(fmt::format("{:016x}", fingerprint)) {
  check_writable(path_);
  if (std::error_code ignored; !resume && !std::filesystem::is_regular_file(path_, ignored)) return;
  // Even a fresh start reads the file that is there, so that only a checkpoint is ever replaced.
  unpack_archive(
      read_file(path_), "checkpoint", fmt::format("'{}'", path_.string()), [&](const Json& tree) {
        if (!resume) return;
        if (tree.at("fingerprint") != fingerprint_)
          throw InvalidArgument(
              "it was made from other data or options, or by another release; repeat the "
              "first command with --resume added, or leave --resume out to start again");
        runs_ = tree.at("runs").get<decltype(runs_)>();
      });
}

std::optional<Json> Checkpoint::find(const std::string& run) const {
  const std::scoped_lock lock(mutex_);
  const auto found = runs_.find(run);
  return found == runs_.end() ? std::nullopt : std::make_optional<Json>(found->second);
}

bool Checkpoint::is_stale(Clock::time_point time) const {
  return std::chrono::duration<double>(Clock::now() - time).count() >= seconds_;
}

void Checkpoint::store(const std::string& run, Json state) {
  const std::scoped_lock lock(mutex_);
  runs_[run] = std::move(state);
  if (is_stale(written_)) write();
}

void Checkpoint::write() {
  const std::scoped_lock lock(mutex_);
  replace_file(path_, pack_archive("checkpoint", {{"fingerprint", fingerprint_}, {"runs", runs_}}));
  written_ = Clock::now();
}

}  // namespace widrow
