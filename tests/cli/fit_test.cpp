#include <fmt/format.h>

#include "program.h"

namespace widrow::test {

using testing::ContainsRegex;

TEST_F(Cli, FitReportsItsChoicesAndScores) {
  const Outcome fit = shell("widrow fit data.csv --effort quick --quiet");
  EXPECT_EQ(fit.status, 0);
  EXPECT_EQ(fit.err, "");
  for (const char* part :
       {"600 rows", "last column, 'duty_kW'", "'run'", "Trainer", "Stopped", "RMSE", "MAE", "R²",
        "linear model", "the mean", "Scored on", "speak for new rows", "No model file was written"})
    EXPECT_THAT(fit.out, HasSubstr(part));
  EXPECT_THAT(fit.out, Not(HasSubstr("no better")));
  EXPECT_EQ(output("ls"), "data.csv\nnew.csv\nwidrow\n");
}

TEST_F(Cli, FitGivesTheFixedJsonFields) {
  const Json report = json(
      "widrow fit data.csv --model net --task regression --split random "
      "--batch-size 32 --validation 0 -o m.widrow" +
      small);
  EXPECT_EQ(report["model"], "net");
  EXPECT_EQ(report["trainer"], "lm");
  EXPECT_EQ(report["stop_reason"], "max_epochs");
  EXPECT_EQ(report["ranks"], 1);
  EXPECT_EQ(report["output"], "m.widrow");
  EXPECT_LT(report["targets"][0]["rmse"], report["targets"][0]["linear"]["rmse"]);
  EXPECT_THAT(output("widrow describe m.widrow"), HasSubstr("reached --max-epochs, 15"));
}

TEST_F(Cli, FitSaysWhatBayesInferredAndWhichRowsItSpeaksFor) {
  const std::string text =
      output("widrow fit data.csv --hidden 4 --trainer bayes --committee 1 --group fluid");
  EXPECT_THAT(text, ContainsRegex("Parameters +[0-9.]+ effective"));
  EXPECT_THAT(text, ContainsRegex("Noise +standard deviation [0-9.]+ in 'duty_kW'"));
  EXPECT_THAT(text, HasSubstr("a new 'fluid'"));
}

TEST_F(Cli, FitAdmitsToBeingNoBetterThanItsBaselines) {
  Random random(1);
  std::string table = "x,noise,line\n";
  for (int i = 0; i < 400; ++i) {
    const double x = random.uniform(-1, 1);
    table += fmt::format("{},{},{}\n", x, random.uniform(-1, 1), 3 * x + random.uniform(-1, 1));
  }
  write("t.csv", table);
  const std::string text = output("widrow fit t.csv --target noise,line --hidden none");
  EXPECT_THAT(text, HasSubstr("For 'noise' the model does no better than the mean"));
  EXPECT_THAT(text, HasSubstr("For 'line' the model does no better than the linear model"));
}

TEST_F(Cli, FitEndsWithACommandThatWorks) {
  output(R"((echo 'a,title'; tr , '|' < data.csv) > "-it's \$HOME.csv")");
  for (const std::string model : {"'my model'", "$'a\\tb\\'c'"}) {
    const std::string text =
        output(fmt::format("widrow fit --skip 1 --delimiter '|' -o {}{} -- -it*", model, small));
    const Table rows = csv(text.substr(text.rfind("\n  widrow predict")));
    EXPECT_EQ(rows.rows(), 600);
    EXPECT_TRUE(rows.find("duty_kW_upper"));
  }
}

TEST_F(Cli, FitScoresATestFileWithItsTextAsText) {
  std::string table = "code,x,y\n";
  for (int i = 0; i < 90; ++i)
    table += fmt::format("{},{},{}\n", std::array{"007", "A", "B"}[i % 3], i, i + 100 * (i % 3));
  write("t.csv", table);
  write("test.csv", "code,x,y\n007,10,10\n007,20,20\n");
  const Json report = json("widrow fit t.csv --test test.csv --inputs code,x --hidden none");
  EXPECT_EQ(report["scoring"], "test_file");
  EXPECT_EQ(report["targets"][0]["rows"], 2);
  EXPECT_LT(report["targets"][0]["rmse"], 1);
}

TEST_F(Cli, FitChecksItsOutputBeforeAnyWork) {
  const std::string data = read("data.csv");
  output("ln -s data.csv link; ln data.csv twin");
  for (const std::string name : {"./data.csv", "link", "twin"})
    expect_refusal("widrow fit data.csv -o " + name, "would overwrite the data file");
  expect_refusal("widrow fit - -o data.csv < data.csv", "would overwrite the data file");
  expect_refusal("widrow fit data.csv --test new.csv -o new.csv", "the test file");
  expect_refusal("widrow fit data.csv --checkpoint ./state -o state", "the checkpoint");
  expect_refusal("widrow fit data.csv --checkpoint data.csv", "data.csv");
  expect_refusal("widrow fit absent.csv -o no/such/folder", "cannot write 'no/such/folder'");
  EXPECT_EQ(read("data.csv"), data);
}

TEST_F(Cli, FitLeavesTheOldModelOnAnyFailure) {
  write("m.widrow", "old");
  write("empty.csv", "");
  write("binary.csv", std::string("\x7f"
                                  "ELF\0\0\0\1\2\0\0\0",
                                  12));
  output("sed '9s/,[0-9.]*$/,12..5/' data.csv > cell.csv");
  for (const auto& [words, message] : std::vector<std::pair<std::string, std::string>>{
           {"empty.csv", "no rows"},
           {"binary.csv", "binary.csv"},
           {"cell.csv", "line 9, column 'duty_kW': '12..5'"},
           {"data.csv --inputs flow", "'flow'"},
           {"data.csv --test new.csv", "'duty_kW'"},
           {"data.csv --resume absent", "'absent'"}})
    expect_refusal("widrow fit -o m.widrow " + words, message);
  const Outcome full = shell("ulimit -f 1; widrow fit data.csv -o m.widrow" + small);
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr("cannot write"));
  EXPECT_EQ(read("m.widrow"), "old");
  EXPECT_THAT(output("ls -a"), Not(HasSubstr(".tmp")));
}

TEST_F(Cli, FitWritesTheSameBytesOnAnyNumberOfThreads) {
  const auto model = [&](const std::string& flags) {
    output("widrow fit data.csv --effort quick -o m.widrow " + flags);
    return read("m.widrow");
  };
  const std::string first = model("--threads 1");
  EXPECT_TRUE(model("--threads 2") == first);
  EXPECT_TRUE(model("--threads 5") == first);
  EXPECT_FALSE(model("--seed 1") == first);
}

}  // namespace widrow::test
