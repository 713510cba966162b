#include <fmt/format.h>

#include "program.h"
#include "widrow/fit/predictor.h"

namespace widrow::test {

using testing::ElementsAre;

TEST_F(Cli, PredictAddsTheFixedColumnsAtFullPrecision) {
  fit_model();
  const Outcome outcome = shell("widrow predict m.widrow new.csv --interval 0.9");
  EXPECT_THAT(outcome.err, HasSubstr("'hot_in_C' is outside its training range"));
  const Table rows = parse_table(outcome.out);
  EXPECT_THAT(column_names(rows), ElementsAre("run", "fluid", "hot_kg_s", "cold_kg_s", "hot_in_C",
                                              "cold_in_C", "days_fouled", "duty_kW_predicted",
                                              "duty_kW_lower", "duty_kW_upper", "outside_range"));
  const Predictor predictor = Predictor::load(path("m.widrow"));
  const Matrix expected =
      predictor.predict(read_inputs(predictor.encoding(), read_table(path("new.csv"))).values);
  const Json tree = json("widrow predict m.widrow new.csv");
  EXPECT_EQ(tree["rows"], 5);
  for (Index row = 0; row < 5; ++row) {
    EXPECT_EQ(rows.at("duty_kW_predicted").values[row], expected(row, 0));
    EXPECT_EQ(tree["predictions"][row]["duty_kW_predicted"], expected(row, 0));
    EXPECT_LT(rows.at("duty_kW_lower").values[row], expected(row, 0));
    EXPECT_GT(rows.at("duty_kW_upper").values[row], expected(row, 0));
    EXPECT_EQ(rows.at("outside_range").text(row), row == 4 ? "hot_in_C" : "");
  }
  EXPECT_THAT(output("head -2 new.csv | widrow predict m.widrow -"), HasSubstr(",outside_range\n"));
}

TEST_F(Cli, PredictLeavesTheFilesCellsAsTheyWere) {
  fit_model("--inputs hot_kg_s --missing -200");
  const std::string table =
      "id,day,time,share,mass,label,probe,hot_kg_s\n"
      "007,31/01/2024,18:30,25%,2 kg,Yes,-200,0.1234567890123456\n"
      "008,01/02/2024,06:00,3%,2.5 kg,yes,4,1.5\n";
  write("t.csv", table);
  EXPECT_EQ(output("widrow predict m.widrow t.csv | cut -d, -f1-8"), table);
}

TEST_F(Cli, PredictMatchesColumnsByName) {
  fit_model();
  output("awk -F, -v OFS=, '{print $7,$6,$5,$4,$3,$2}' new.csv > reversed.csv");
  EXPECT_EQ(csv("widrow predict m.widrow reversed.csv").at("duty_kW_predicted").values,
            csv("widrow predict m.widrow new.csv").at("duty_kW_predicted").values);
  expect_refusal("cut -d, -f1-6 new.csv | widrow predict m.widrow -", "'days_fouled'");
  expect_refusal("tail -n +2 new.csv | widrow predict m.widrow -", "has no header");
  expect_refusal("widrow predict new.csv m.widrow", "swap");
  expect_refusal("widrow predict new.csv new.csv", "cannot open 'new.csv' as a widrow model");
  expect_refusal("widrow fit m.widrow", "not a table");
}

TEST_F(Cli, PredictReadsCellsAsTheFitDid) {
  std::string table = "unit,x,y\n";
  for (int i = 0; i < 60; ++i)
    table += fmt::format("{},{},{}\n", i % 2 ? "MW" : "mW", i % 7, i % 7 + 100 * (i % 2));
  write("t.csv", table);
  output("widrow fit t.csv -o m.widrow --hidden none --match-case --missing -200");
  write("t.csv", "unit,x\nmW,2\nMW,2\nmW,-200\nmW,\n");
  const auto y = csv("widrow predict m.widrow t.csv").at("y_predicted").values;
  EXPECT_NEAR(y[0], 2, 1);
  EXPECT_NEAR(y[1], 102, 1);
  EXPECT_EQ(y[2], y[3]);
}

TEST_F(Cli, PredictOnItsOwnOutputLosesNothing) {
  fit_model();
  const Table rows =
      csv("widrow predict m.widrow new.csv --interval 0.9 | widrow predict m.widrow - | "
          "widrow predict m.widrow -");
  const auto names = column_names(rows);
  EXPECT_THAT(std::vector(names.begin() + 7, names.end()),
              ElementsAre("duty_kW_predicted_old", "duty_kW_lower_old", "duty_kW_upper_old",
                          "outside_range_old", "duty_kW_predicted_old2", "outside_range_old2",
                          "duty_kW_predicted", "outside_range"));
  EXPECT_EQ(rows.at("duty_kW_predicted").values, rows.at("duty_kW_predicted_old").values);
}

TEST_F(Cli, PredictGoesByPositionWithoutAHeader) {
  output("tail -n +2 data.csv | cut -d, -f2- > bare.csv; head -3 bare.csv > few.csv");
  for (const auto& [target, others] : std::vector<std::pair<std::string, std::string>>{
           {"column1", "2-"}, {"column3", "1,2,4-"}, {"column7", "1-6"}}) {
    output(fmt::format("widrow fit bare.csv -o m.widrow --target {}{}", target, small));
    const Table whole = csv("widrow predict m.widrow few.csv");
    const std::string without = "cut -d, -f" + others + " few.csv | widrow predict m.widrow -";
    for (const std::string& command : {without, without + " | widrow predict m.widrow -"})
      EXPECT_EQ(csv(command).at(target + "_predicted").values,
                whole.at(target + "_predicted").values);
  }
  expect_refusal("cut -d, -f3- few.csv | widrow predict m.widrow -", "has 5 columns");
  expect_refusal("widrow predict m.widrow new.csv", "--skip 1");
  expect_refusal("cut -d, -f2- few.csv | widrow fit bare.csv --test -", "the same columns");
}

TEST_F(Cli, PredictGivesClassesAndProbabilities) {
  fit_model("--target fluid");
  const Table rows = csv("widrow predict m.widrow data.csv");
  double total = 0;
  for (const std::string fluid : {"water", "glycol", "oil"})
    total += rows.at("fluid_probability_" + fluid).values[0];
  EXPECT_NEAR(total, 1, 1e-12);
  int errors = 0;
  for (Index row = 0; row < 600; ++row)
    errors += rows.at("fluid_predicted").text(row) != rows.at("fluid").text(row);
  const Json score = json("widrow evaluate m.widrow data.csv")["targets"][0];
  EXPECT_NEAR(score["error_rate"].get<double>(), errors / 600.0, 1e-12);
  EXPECT_THAT(output("widrow evaluate m.widrow data.csv"),
              testing::ContainsRegex("Accuracy +Log loss"));
  expect_refusal("widrow predict m.widrow data.csv --interval 0.9", "probabilities");
}

TEST_F(Cli, PredictWritesAFileWholeOrNotAtAll) {
  fit_model();
  EXPECT_EQ(output("widrow predict m.widrow new.csv -o out.csv"), "");
  const std::string expected = output("widrow predict m.widrow new.csv");
  EXPECT_EQ(read("out.csv"), expected);
  EXPECT_EQ(shell("ulimit -f 1; widrow predict m.widrow data.csv -o out.csv").status, 1);
  EXPECT_EQ(read("out.csv"), expected);
  expect_refusal("widrow predict m.widrow new.csv -o new.csv", "overwrite the data file");
  expect_refusal("widrow predict m.widrow new.csv -o m.widrow", "overwrite the model");
}

TEST_F(Cli, AFullDiskIsAnErrorAndAClosedPipeIsNot) {
  fit_model();
  output("for i in {1..20}; do tail -n +2 data.csv; done | cat data.csv - > long.csv");
  for (const std::string flags : {"", " --json"}) {
    const std::string predict = "widrow predict m.widrow long.csv" + flags;
    const Outcome full = shell("ulimit -f 1; " + predict + " > out.csv");
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, HasSubstr("cannot write to standard output"));
    const Outcome closed = shell("set -o pipefail; " + predict + " | head -1");
    EXPECT_EQ(closed.status, 0);
    EXPECT_EQ(closed.err, "");
  }
}

TEST_F(Cli, EvaluateAgreesWithThePredictions) {
  fit_model();
  const Table rows = csv("widrow predict m.widrow data.csv --interval 0.8");
  double squares = 0;
  int covered = 0;
  for (Index row = 0; row < 600; ++row) {
    const auto cell = [&](const std::string& end) { return rows.at("duty_kW" + end).values[row]; };
    squares += std::pow(cell("") - cell("_predicted"), 2);
    covered += cell("_lower") <= cell("") && cell("") <= cell("_upper");
  }
  const Json score = json("widrow evaluate m.widrow data.csv --interval 0.8")["targets"][0];
  EXPECT_EQ(score["name"], "duty_kW");
  EXPECT_NEAR(score["rmse"].get<double>(), std::sqrt(squares / 600), 1e-9);
  EXPECT_NEAR(score["coverage"].get<double>(), covered / 600.0, 1e-12);
  EXPECT_THAT(output("widrow evaluate m.widrow data.csv --interval 0.8"),
              HasSubstr(fmt::format("{:.1f}%", covered / 6.0)));
  expect_refusal("widrow evaluate m.widrow new.csv", "the target's true values");
}

TEST_F(Cli, AModelRemembersHowItsFileWasSettled) {
  std::string text = "x\ty\n";
  for (int x = 990; x < 1020; ++x)
    text += (x < 1000 ? std::to_string(x) : "1." + std::to_string(x).substr(1)) + '\t' +
            std::to_string(2 * x + 1) + '\n';
  write("t.txt", text);
  output(
      "widrow fit t.txt -o m.widrow --hidden none --effort quick --decimal comma --valid x=0:2000");
  write("grouped.txt", "x\n1.010\n5000\n");
  const Table grouped = csv("widrow predict m.widrow grouped.txt");
  EXPECT_NEAR(grouped.at("y_predicted").values[0], 2021, 1);
  EXPECT_NEAR(grouped.at("y_predicted").values[1], 2010, 5) << "missing, so the average";
  EXPECT_EQ(grouped.at("x").values[1], 5000);
  write("plain.txt", "x\n1000.5\n");
  EXPECT_NEAR(csv("widrow predict m.widrow plain.txt").at("y_predicted").values[0], 2002, 1);
}

}  // namespace widrow::test
