#include <regex>

#include "export/workbench.h"
#include "fit/tables.h"
#include "widrow/export/export.h"

namespace widrow::test {
namespace {

class MaxBytes : public Workbench {
 protected:
  static FitResult fit_net(const Table& table, const NetOptions& options) {
    return fit(table, NetLearner(options), {.effort = Effort::quick});
  }
  Index flash_of(const FitResult& result) const {
    return *export_model(result.predictor, folder / "m.c").flash_bytes;
  }

  /// The size that a refusal names.
  static Index least_for(const Table& table, NetOptions options) {
    options.max_bytes = 100;
    try {
      fit_net(table, options);
    } catch (const InvalidArgument& error) {
      if (std::cmatch found;
          std::regex_search(error.what(), found, std::regex("takes (\\d+) bytes")))
        return std::stol(found[1]);
    }
    return 0;
  }

  /// Its noise varies, which costs bytes too.
  Table noisy = surface_table(400, 1, wave, [](double a, double) { return 0.11 + 0.1 * a; });
};

TEST_F(MaxBytes, TheExportFitsAndTheModelStillLearns) {
  for (const Index limit : {3000, 4000}) {
    const FitResult regression = fit_net(noisy, {.max_bytes = limit});
    EXPECT_LE(flash_of(regression), limit);
    EXPECT_LT(rmse_on(regression, wave_table(500, 2, 0)), 0.1);
    EXPECT_LE(flash_of(fit_net(band_table(200), {.max_bytes = limit})), limit);
  }
  EXPECT_GT(flash_of(fit_net(noisy, {})), 4000);
}

TEST_F(MaxBytes, ARefusalNamesTheLeastThatWillDo) {
  // Each rare label is missing from some fold, whose model is then smaller than the final one.
  const Table table = with_first(noisy, texts("site", 400, [](Index row) {
                                   return row < 6 ? std::string(1, 'a' + row) : "usual";
                                 }));
  for (NetOptions options : {NetOptions{}, NetOptions{.hidden = {{3}}, .committee = 2}}) {
    const Index least = least_for(table, options);
    options.max_bytes = least;
    EXPECT_EQ(flash_of(fit_net(table, options)), least);
    options.max_bytes = least - 1;
    EXPECT_THAT([&] { fit_net(table, options); }, refuses("the smallest model"));
  }
}

}  // namespace
}  // namespace widrow::test
