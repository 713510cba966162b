#include <fmt/format.h>

#include <csignal>
#include <thread>

#include "program.h"

namespace widrow::test {

TEST_F(Cli, CtrlCKeepsTheBestModelSoFar) {
  for (const int signal : {SIGINT, SIGTERM}) {
    output("rm -f state m.widrow");
    start("exec widrow fit data.csv -o m.widrow --checkpoint state --checkpoint-seconds 0.1" +
          endless);
    wait_until([&] { return exists("state"); });
    send(signal);
    const Outcome fit = finish();
    EXPECT_EQ(fit.status, 130);
    EXPECT_THAT(fit.out, HasSubstr("interrupted"));
    EXPECT_THAT(fit.out, HasSubstr("--resume"));
    EXPECT_EQ(json("widrow describe m.widrow")["fit"]["interrupted"], true);
    EXPECT_EQ(csv("widrow predict m.widrow new.csv").rows(), 5);
  }
}

TEST_F(Cli, CtrlCBeforeTrainingLeavesTheOldModel) {
  write("m.widrow", "old");
  // The shell's open returns once the program has opened the pipe, and no rows ever come.
  start(
      "mkfifo pipe; (exec 3>pipe; touch opened; while [ -e opened ]; do sleep 0.05; done) & "
      "exec widrow fit pipe -o m.widrow");
  wait_until([&] { return exists("opened"); });
  send(SIGINT);
  EXPECT_EQ(finish().status, 130);
  EXPECT_EQ(read("m.widrow"), "old");
}

TEST_F(Cli, ASecondCtrlCEndsAtOnce) {
  // Saving to a pipe that nobody reads never ends.
  start(
      "mkfifo pipe; exec widrow fit data.csv -o pipe --checkpoint state --checkpoint-seconds 0.1" +
      endless);
  wait_until([&] { return exists("state"); });
  send(SIGINT);
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  EXPECT_TRUE(is_running());
  wait_until([&] {
    send(SIGINT);
    return !is_running();
  });
  EXPECT_EQ(finish().status, 130);
}

TEST_F(Cli, ResumesToTheSameBytes) {
  const std::string fit =
      "exec widrow fit data.csv --hidden 6 --trainer lm --committee 2 --effort quick --max-epochs "
      "40 ";
  output("mkfifo pipe; " + fit + "-o whole.widrow --checkpoint whole");
  for (const auto& [signal, resume] :
       std::vector<std::pair<int, std::string>>{{SIGKILL, "--checkpoint state --resume"},
                                                {SIGKILL, "--resume state"},
                                                {SIGINT, "--resume=state"}}) {
    output("rm -f state m.widrow");
    // However fast it is, the fit cannot end before the signal, since it saves to a pipe.
    start(fit + "-o pipe --checkpoint state --checkpoint-seconds 0");
    wait_until([&] { return exists("state") && 2 * read("state").size() > read("whole").size(); });
    send(signal);
    if (signal == SIGINT) read("pipe");
    EXPECT_EQ(finish().status, signal == SIGKILL ? -SIGKILL : 130);
    output(fmt::format("{}-o m.widrow {}", fit, resume));
    EXPECT_TRUE(read("m.widrow") == read("whole.widrow")) << resume;
  }
  expect_refusal(fit + "--seed 5 --resume state", "other data or options");
}

TEST_F(Cli, DrawsABarOnATerminalAndClearsIt) {
  const Outcome fit = on_terminal("widrow fit data.csv" + endless, " left");
  EXPECT_EQ(fit.status, 130);
  EXPECT_THAT(fit.out, testing::ContainsRegex("^\r\\[#*\\.*\\] [0-9]+%, about [^\r]* left"));
  EXPECT_THAT(fit.out, testing::ContainsRegex("\r {77,}\rdata.csv: 600 rows"));
}

TEST_F(Cli, WritesPlainLinesOfProgressToALog) {
  start("exec widrow fit data.csv --json --threads 1" + endless);
  wait_until([&] { return !read(".err").empty(); });
  send(SIGINT);
  const Outcome fit = finish();
  EXPECT_THAT(fit.err, testing::ContainsRegex("^[a-z ]+: [0-9]+%, about [^\r]* left\n"));
  EXPECT_EQ(Json::parse(fit.out)["interrupted"], true);
}

}  // namespace widrow::test
