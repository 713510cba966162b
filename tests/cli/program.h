#pragma once

#include <sys/types.h>

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/support.h"
#include "widrow/core/json.h"
#include "widrow/data/read.h"

namespace widrow::test {

using testing::HasSubstr;
using testing::Not;

struct Outcome {
  int status;  ///< Minus the signal's number, if one killed it.
  std::string out;
  std::string err;
};

/// Runs the real program from a shell, as `widrow`, in a folder of its own. The folder starts with
/// the example tables, as data.csv and new.csv.
class Cli : public testing::Test {
 protected:
  /// Options for one small network.
  static inline const std::string small = " --hidden 4 --trainer lm --committee 1 --max-epochs 15";
  /// Options for a fit that outlasts any test.
  static inline const std::string endless =
      " --hidden 4 --trainer adam --committee 1 --validation 0 --max-epochs 100000000";

  Cli();
  ~Cli() override;

  /// Starts a shell command. One that begins with `exec` can be sent signals.
  void start(const std::string& command);
  void send(int signal) const;
  bool is_running() const;
  Outcome finish();
  Outcome shell(const std::string& command);

  /// The standard output of a command that must succeed.
  std::string output(const std::string& command);
  Json json(const std::string& command) { return Json::parse(output(command + " --json")); }
  Table csv(const std::string& command) { return parse_table(output(command)); }
  /// Expects exit status 2, no results, and `part` in the message.
  void expect_refusal(const std::string& command, const std::string& part);
  /// What a terminal receives from both streams. Ctrl-C is sent once `cue` has appeared.
  Outcome on_terminal(const std::string& command, const std::string& cue = "");

  void fit_model(const std::string& options = "");  ///< data.csv to m.widrow
  void write(const std::string& name, const std::string& bytes) const;
  std::string read(const std::string& name) const;
  bool exists(const std::string& name) const { return std::filesystem::exists(path(name)); }
  std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  static void wait_until(const std::function<bool()>& condition);

 private:
  TemporaryFolder folder_;
  pid_t child_ = 0;
};

std::vector<std::string> column_names(const Table& table);

}  // namespace widrow::test
