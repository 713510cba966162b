// The report as a user meets it: from the command, and in a browser.
#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

#include "report/pages.h"
#include "widrow/core/system.h"
#include "widrow/data/write.h"

namespace widrow::test {
namespace {

class ReportProgram : public testing::Test {
 protected:
  ReportProgram() {
    std::ofstream file(folder / "data.csv");
    write_csv(file, wave_table(150));
  }

  /// What a shell command prints in the folder, where `widrow` is the program.
  std::string shell(const std::string& command) {
    const int status =
        std::system(fmt::format("cd '{}' && PATH='{}':\"$PATH\" && {{ {}; }} >printed 2>&1",
                                (folder / "").string(), WIDROW_PROGRAM_DIR, command)
                        .c_str());
    return (status == 0 ? "" : "failed: ") + read_file(folder / "printed");
  }

  TemporaryFolder folder;
};

TEST_F(ReportProgram, ItsCommandRepeatsTheFit) {
  shell(
      "widrow fit data.csv --effort quick --hidden 4,3 --seed 5 --missing -200 -o first "
      "--report page.html --report-rows rows.csv");
  const std::string page = read_file(folder / "page.html");
  const std::size_t start = page.find("<pre>") + 5;
  shell(page.substr(start, page.find("</pre>") - start) + " -o second");
  EXPECT_EQ(read_file(folder / "first"), read_file(folder / "second"));
  EXPECT_EQ(read_table(folder / "rows.csv").rows(), 150);
}

TEST_F(ReportProgram, OverwritesNothingUnasked) {
  using testing::HasSubstr;
  EXPECT_THAT(shell("widrow fit data.csv --report data.csv"),
              HasSubstr("--report would overwrite the data file"));
  EXPECT_THAT(shell("widrow fit data.csv -o model --report ./model"),
              HasSubstr("--report would overwrite the model"));
  shell("widrow fit data.csv --effort quick -o model --report report.html");
  EXPECT_THAT(shell("widrow report model data.csv"), HasSubstr("report to report-2.html"));
  EXPECT_THAT(read_file(folder / "report.html"), HasSubstr("Training curve"));
  EXPECT_THAT(read_file(folder / "report-2.html"), HasSubstr("widrow fit TRAINING_FILE"));
}

TEST_F(ReportProgram, WorksInADarkChromiumWithAwkwardNames) {
  if (shell("command -v chromium").starts_with("failed")) GTEST_SKIP() << "needs chromium";
  Table table = with_first(wave_table(200), texts("Supplier", 200, [](Index row) {
                             return fmt::format("Northern Chemical Industries <b>{}", row % 5);
                           }));
  table.columns[1].name = "</script></svg><img src=x>";
  table.columns[2].name =
      "Inlet temperature of the primary loop, measured upstream of the pump (°C)";
  table.columns[3].name = "=y</span>&amp";
  replace_file(folder / "page.html",
               page_of(assessed_fit(table)) + "<script>" +
                   read_file(WIDROW_SOURCE_DIR "/tests/report/in_browser.js") + "</script>");
  // Chromium's sandbox cannot start in most containers, and the page is our own.
  EXPECT_THAT(shell("chromium --headless --no-sandbox --disable-background-networking "
                    "--user-data-dir=profile --blink-settings=preferredColorScheme=0 "
                    "--window-size=1200,900 --dump-dom page.html "
                    "2>messages | head -c 2000"),
              testing::HasSubstr("Faults: [] on rgb(21, 24, 28)"));
}

}  // namespace
}  // namespace widrow::test
