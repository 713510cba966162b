#include "widrow/core/options.h"

#include <array>

#include "support/support.h"

namespace widrow::test {
namespace {

enum class Pace { slow, fast };
constexpr auto names(Pace /*tag*/) { return std::array{"slow", "fast"}; }

struct TrialOptions {
  bool shuffle = true;
  int epochs = 10;
  std::uint64_t seed = 0;
  double rate = 0.1;
  Pace pace = Pace::slow;
  std::vector<std::string> columns;
  std::optional<std::vector<int>> hidden;

  void declare(OptionList& list) {
    list.add("shuffle", shuffle, "");
    list.add("epochs", epochs, "", {1});
    list.add("seed", seed, "");
    list.add("rate", rate, "", {0, 1});
    list.add("pace", pace, "");
    list.add("columns", columns, "");
    list.add("hidden", hidden, "", {1});
  }
  bool operator==(const TrialOptions&) const = default;
};

TEST(Options, WordsSetTheFields) {
  TrialOptions options;
  const OptionList list = list_options(options);
  list.at("shuffle").set({"false"});
  list.at("rate").set({"2.5e-1"});
  list.at("pace").set({"fast"});
  list.at("columns").set({"none"});
  list.at("hidden").set({"30", "20"});
  EXPECT_EQ(options, (TrialOptions{false, 10, 0, 0.25, Pace::fast, {"none"}, {{30, 20}}}));
  list.at("hidden").set({"none"});
  EXPECT_EQ(options.hidden, std::vector<int>{});
  list.at("hidden").set({"auto"});
  EXPECT_EQ(options.hidden, std::nullopt);
  EXPECT_THAT(list.at("pace").choices, testing::ElementsAre("slow", "fast"));
}

TEST(Options, ValuesSurviveTheirWords) {
  Random random(1);
  for (int i = 0; i < 100; ++i) {
    TrialOptions from{.seed = random.branch(i), .rate = random.uniform(), .hidden = {{i + 1}}};
    TrialOptions to;
    const OptionList source = list_options(from);
    const OptionList target = list_options(to);
    for (const Option& option : source.all()) target.at(option.name).set(option.get());
    EXPECT_EQ(to, from);
  }
}

TEST(Options, BadValuesAreNamedAndChangeNothing) {
  TrialOptions options;
  const OptionList list = list_options(options);
  const auto setting = [&](const char* name, const Option::Words& words) {
    return [&list, name, words] { list.at(name).set(words); };
  };
  EXPECT_THAT(setting("epochs", {"0"}), refuses("'0' but must be a whole number of 1 or more"));
  for (const char* word : {"1.5", "", "ten", "3000000000"})
    EXPECT_THAT(setting("epochs", {word}), refuses("whole number"));
  for (const char* word : {"1.5", "nan", "0,5"})
    EXPECT_THAT(setting("rate", {word}), refuses("from 0 to 1"));
  for (const char* word : {"-1", "18446744073709551615"})
    EXPECT_THAT(setting("seed", {word}), refuses("from 0 to 9223372036854775807"));
  EXPECT_THAT(setting("epochs", {"1", "2"}), refuses("a single value"));
  EXPECT_THAT(setting("hidden", {"3", "0"}), refuses("'0'"));
  EXPECT_THAT(setting("shuffle", {"maybe"}), refuses("true or false"));
  EXPECT_THAT(setting("pace", {"fats"}), refuses("did you mean 'fast'"));
  EXPECT_THAT(setting("epoch", {"1"}), refuses("did you mean 'epochs'"));
  EXPECT_EQ(options, TrialOptions{});
  EXPECT_THAT([] { check_options(TrialOptions{.rate = 2}); }, refuses("rate is '2'"));
}

TEST(Names, TheNearestIsOfferedOnlyIfItIsNear) {
  const std::vector<std::string> choices{"cement", "water"};
  EXPECT_EQ(find_name("column", "water", choices), 1);
  EXPECT_THAT([&] { find_name("column", "WATER", choices); }, refuses("did you mean 'water'"));
  EXPECT_THAT([&] { find_name("column", "age", choices); },
              refuses("unknown column 'age'. The choices are: cement, water"));
  EXPECT_THAT([] { find_name("column", "age", {}); }, refuses("unknown column 'age'"));
  EXPECT_THAT([] { find_name("column", "age", std::vector<std::string>(25, "x")); },
              refuses("and 5 more"));
  EXPECT_EQ(from_name<Pace>("pace", name_of(Pace::fast)), Pace::fast);
}

}  // namespace
}  // namespace widrow::test
