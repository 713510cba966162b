#include "program.h"
#include "widrow/fit/predictor.h"

namespace widrow::test {

TEST_F(Cli, DescribesData) {
  write("t.csv", "größe,長さ,day,void\n1,b,2024-03-01,\n,a,2024-01-31,\n4.5,a,,\n");
  EXPECT_EQ(output("widrow describe t.csv | grep -v '^- '"),
            "t.csv: 3 rows, 4 columns\n\n"
            "Column  Type    Missing  Mean  Values\n"
            "größe   number        1  2.75  1 to 4.5\n"
            "長さ    text          0        a, b\n"
            "day     date          1        2024-01-31 to 2024-03-01\n"
            "void    number        3\n");
  const Json tree = json("widrow describe t.csv");
  EXPECT_EQ(tree["rows"], 3);
  EXPECT_EQ(tree["columns"][0], Json::parse(R"({"name": "größe", "type": "number", "missing": 1,
                                                "mean": 2.75, "min": 1, "max": 4.5})"));
  EXPECT_EQ(tree["columns"][1]["counts"], Json({2, 1}));
  EXPECT_TRUE(tree["columns"][3].at("mean").is_null());
}

TEST_F(Cli, DescribesAModel) {
  fit_model("--log duty_kW");
  const Json tree = json("mv m.widrow model; widrow describe model");
  EXPECT_EQ(tree["model"], "net");
  EXPECT_EQ(tree["inputs"][0]["used"], false);
  EXPECT_EQ(tree["inputs"][1]["distinct"], 3);
  EXPECT_EQ(tree["targets"][0]["name"], "duty_kW");
  EXPECT_EQ(tree["fit"]["trainer"], "lm");
  EXPECT_THAT(output("widrow describe model"),
              testing::ContainsRegex("duty_kW +target +number \\(log\\) +33 to 673.1"));
  expect_refusal("head -c 500 model > cut.widrow; widrow describe cut.widrow", "'cut.widrow'");
}

TEST_F(Cli, CopesWithAnyRecordInAModel) {
  output("widrow fit data.csv -o m.widrow --hidden 2 --trainer bayes --committee 1 --missing x");
  const Predictor fitted = Predictor::load(path("m.widrow"));
  const std::vector<Json> oddities{nullptr, "\x1b[2J",     -1e308,         1e308,
                                   true,    Json::array(), Json::object(), {1, "a", {2}}};
  Random random(1);
  const std::function<void(Json&)> spoil = [&](Json& tree) {
    for (Json& child : tree) {
      if (random.uniform(0, 1) < 0.3)
        child = oddities[static_cast<Index>(random.uniform(0, std::ssize(oddities)))];
      else if (child.is_structured())
        spoil(child);
    }
  };
  for (int trial = 0; trial < 25; ++trial) {
    auto record = std::make_shared<Json>(trial == 0 ? Json::object() : fitted.record());
    spoil(*record);
    write("odd.widrow", Predictor(fitted.encoding(), fitted.shared_model(), {}, record).to_bytes());
    const std::string text =
        output("widrow describe odd.widrow && widrow predict odd.widrow new.csv");
    EXPECT_THAT(text, HasSubstr("network 9-2-1")) << *record;
    EXPECT_THAT(text, Not(HasSubstr("\x1b"))) << *record;
  }
}

}  // namespace widrow::test
