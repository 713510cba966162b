#include "program.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "widrow/core/system.h"

namespace widrow::test {

Cli::Cli() {
  write("data.csv", read_file(WIDROW_SOURCE_DIR "/examples/heat-exchanger.csv"));
  write("new.csv", read_file(WIDROW_SOURCE_DIR "/examples/heat-exchanger-new.csv"));
  std::filesystem::create_symlink(WIDROW_PROGRAM, path("widrow"));
}

Cli::~Cli() {
  if (child_ == 0) return;
  send(SIGKILL);
  waitpid(child_, nullptr, 0);
}

void Cli::start(const std::string& command) {
  const std::string script =
      "export PATH=\"$PWD:$PATH\" TERM=xterm; exec </dev/null >.out 2>.err; " + command;
  const std::filesystem::path folder = path("");
  write(".out", "");
  write(".err", "");
  child_ = fork();
  if (child_ < 0) throw std::runtime_error("cannot start a process");
  if (child_ > 0) return;
  if (chdir(folder.c_str()) == 0) execlp("bash", "bash", "-c", script.c_str(), nullptr);
  _exit(127);
}

void Cli::send(int signal) const {
  if (child_ > 0) kill(child_, signal);
}

bool Cli::is_running() const {
  siginfo_t ended{};
  waitid(P_PID, child_, &ended, WEXITED | WNOHANG | WNOWAIT);
  return ended.si_pid == 0;
}

Outcome Cli::finish() {
  wait_until([&] { return !is_running(); });
  int status = 0;
  waitpid(std::exchange(child_, 0), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read(".out"), read(".err")};
}

Outcome Cli::shell(const std::string& command) {
  start(command);
  return finish();
}

std::string Cli::output(const std::string& command) {
  const Outcome outcome = shell(command);
  EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.err;
  return outcome.out;
}

void Cli::expect_refusal(const std::string& command, const std::string& part) {
  const Outcome outcome = shell(command);
  EXPECT_EQ(outcome.status, 2) << command;
  EXPECT_EQ(outcome.out, "") << command;
  EXPECT_THAT(outcome.err, HasSubstr(part)) << command;
}

Outcome Cli::on_terminal(const std::string& command, const std::string& cue) {
  const int screen = posix_openpt(O_RDWR | O_NOCTTY);
  if (screen < 0 || grantpt(screen) != 0 || unlockpt(screen) != 0)
    throw std::runtime_error("cannot open a pseudo-terminal");
  fcntl(screen, F_SETFL, O_NONBLOCK);
  start(fmt::format("exec {} >{} 2>&1", command, ptsname(screen)));
  std::string shown;
  bool awaits_cue = !cue.empty();
  wait_until([&] {
    const bool has_ended = !is_running();
    std::array<char, 4096> bytes{};
    for (ssize_t count = 0; (count = ::read(screen, bytes.data(), bytes.size())) > 0;)
      shown.append(bytes.data(), count);
    if (awaits_cue && shown.find(cue) != std::string::npos) {
      send(SIGINT);
      awaits_cue = false;
    }
    return has_ended;
  });
  close(screen);
  return {finish().status, shown, ""};
}

void Cli::fit_model(const std::string& options) {
  output("widrow fit data.csv -o m.widrow " + options + small);
}

void Cli::write(const std::string& name, const std::string& bytes) const {
  std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string Cli::read(const std::string& name) const { return read_file(path(name)); }

void Cli::wait_until(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  const auto hung = std::chrono::steady_clock::now() + 2min;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > hung) throw std::runtime_error("the program hangs");
    std::this_thread::sleep_for(1ms);
  }
}

std::vector<std::string> column_names(const Table& table) {
  std::vector<std::string> names;
  names.reserve(table.columns.size());
  for (const Column& column : table.columns) names.push_back(column.name);
  return names;
}

}  // namespace widrow::test
