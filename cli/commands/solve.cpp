#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/files.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "cli/text.h"
#include "widrow/core/error.h"
#include "widrow/core/system.h"
#include "widrow/data/write.h"
#include "widrow/energy/anneal.h"
#include "widrow/report/svg.h"

namespace widrow::cli {
namespace {

class SolveCommand final : public Command {
 public:
  Syntax syntax() override {
    OptionList own;
    own.add("output", output_, "A CSV file to write the solution to");
    own.add("plot", plot_, "An SVG file to draw the tour in, or the cooling if there is no map");
    own.add("json", json_, "Print one JSON object");
    own.add("quiet", quiet_, "Show no progress");
    return {{{"PROBLEM", &problem_, "tour, cut or partition"},
             {"FILE", &path_,
              "a TSPLIB file or a table of places; a G-set or DIMACS file or a table of edges"}},
            {{"Options", own}, {"Annealing", list_options(options_)}, reading_section(reading_)},
            {"widrow solve tour cities.csv --plot tour.svg", "widrow solve cut graph.txt --json",
             "widrow solve partition edges.csv -o sides.csv"}};
  }

  void run(const Invocation& /*invocation*/) override {
    const std::size_t problem = find_name("problem", problem_, Words{"tour", "cut", "partition"});
    if (problem > 0 && options_.boltzmann)
      throw InvalidArgument("--boltzmann is for a tour; a cut needs no encoding");
    if (output_ == "-" || plot_ == "-")
      throw InvalidArgument("give -o and --plot the names of files");
    if (!output_.empty()) check_output(output_, {{path_, "problem"}});
    if (!plot_.empty()) check_output(plot_, {{path_, "problem"}, {output_, "solution"}}, "--plot");
    if (problem == 0)
      solve_tour(read_cities(path_, reading_));
    else
      solve_graph(read_graph(path_, reading_), problem == 1 ? maximum_cut : balanced_partition);
  }

 private:
  template <class Problem>
  Solution anneal(Solution (*solve)(const Problem&, const AnnealOptions&), const Problem& problem) {
    ProgressDisplay display;
    AnnealOptions options = options_;
    options.stop = &stop_requested();
    if (!quiet_) options.on_progress = [&](double share) { display.update({share, "annealing"}); };
    return solve(problem, options);
  }

  void solve_tour(const Cities& cities) {
    const FinishFirst keeps_the_best;
    const Solution tour = anneal(shortest_tour, cities);
    Rows numbers;
    Words names;
    for (const Index city : tour.choices) {
      numbers.push_back(cities.numbers.empty() ? city + 1 : cities.numbers[city]);
      if (!cities.names.empty()) names.push_back(cities.names[city]);
    }
    const bool has_map = cities.metric != Cities::Metric::matrix && cities.points.cols() > 1;
    if (!plot_.empty())
      replace_file(plot_, to_svg(has_map ? tour_figure(cities, tour) : tour.trace_figure()));
    show(
        tour, "city", numbers, names, cities.notes,
        fmt::format("A tour of length {:.10g} through {} cities:\n{}\n", tour.value, numbers.size(),
                    names.empty() ? fmt::to_string(fmt::join(numbers, " "))
                                  : printable(fmt::to_string(fmt::join(names, " - ")))));
  }

  void solve_graph(const Graph& graph, Solution (*solve)(const Graph&, const AnnealOptions&)) {
    const FinishFirst keeps_the_best;
    const Solution cut = anneal(solve, graph);
    std::array<Words, 2> sides;
    Words names = graph.names;
    for (Index node = 0; node < graph.nodes; ++node) {
      if (graph.names.empty()) names.push_back(std::to_string(node + 1));
      sides.at(cut.choices[node]).push_back(printable(names[node]));
    }
    if (!plot_.empty()) replace_file(plot_, to_svg(cut.trace_figure()));
    show(cut, "side", cut.choices, names, graph.notes,
         fmt::format("A cut of weight {:.10g}.\nSide 0, {}: {}\nSide 1, {}: {}\n", cut.value,
                     counted(std::ssize(sides[0]), "node"), fmt::join(sides[0], ", "),
                     counted(std::ssize(sides[1]), "node"), fmt::join(sides[1], ", ")));
  }

  void show(const Solution& solution, const std::string& heading, const Rows& numbers,
            const Words& names, const Words& notes, const std::string& text) const {
    if (!output_.empty()) {
      Table table{{{.name = heading, .values = {numbers.begin(), numbers.end()}}}};
      if (!names.empty()) {
        const Rows places = all_rows(std::ssize(names));
        table.columns.push_back({"name", ColumnType::text, {places.begin(), places.end()}, names});
      }
      write_result(output_, [&](std::ostream& out) { write_csv(out, table); });
    }
    if (!json_)
      return print(bullets(notes) + text +
                   (solution.interrupted ? "It was interrupted: this is the best so far.\n" : ""));
    Json report{{"value", solution.value},
                {"solution", numbers},
                {"interrupted", solution.interrupted},
                {"notes", notes}};
    if (!names.empty()) report["names"] = names;
    print_json(report);
  }

  std::string problem_;
  std::string path_;
  std::string output_;
  std::string plot_;
  bool json_ = false;
  bool quiet_ = false;
  AnnealOptions options_;
  ReadOptions reading_;
};

}  // namespace

std::unique_ptr<Command> make_solve() { return std::make_unique<SolveCommand>(); }

}  // namespace widrow::cli
