#include "fit/structure/prepare.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "fit/study.h"
#include "widrow/core/error.h"
#include "widrow/core/threads.h"
#include "widrow/data/wild_cells.h"

namespace widrow::structure {
namespace {

using Cells = Eigen::Map<const Vector>;

Cells cells_of(const Column& column) { return {column.values.data(), std::ssize(column.values)}; }

/// The search for wild cells sorts a column. A long one is spared that if its extremes fit in with
/// a sample of it, which has wider gaps than the whole.
bool may_be_wild(const Column& column) {
  constexpr Index sample_size = 1024;
  const Cells values = cells_of(column);
  if (column.type != ColumnType::number || values.size() < 4 * sample_size) return true;
  Column sample{.is_vetted = column.is_vetted};
  sample.values = {values.minCoeff<Eigen::PropagateNumbers>(),
                   values.maxCoeff<Eigen::PropagateNumbers>()};
  for (Index i = 0; i < sample_size; ++i)
    sample.values.push_back(values[i * values.size() / sample_size]);
  return 2 * sample.missing_count() > sample_size || !find_wild_cells(sample).rows.empty();
}

std::optional<Table> tamed(const Table& table, const Names& inputs, Names& notes) {
  std::vector<char> doubtful(inputs.size());
  parallel_for(std::ssize(inputs),
               [&](Index j) { doubtful[j] = may_be_wild(table.at(inputs[j])); });
  Names names;
  for (std::size_t j = 0; j < inputs.size(); ++j)
    if (doubtful[j]) names.push_back(inputs[j]);
  return without_wild_cells(table, names, notes);
}

/// Of a column of numbers or their logarithms, over the rows of some weight.
struct Summary {
  Range range{infinity, -infinity};
  double mean = 0;
  double deviation = 0;

  bool is_empty() const { return range.low > range.high; }
};

Summary summarize(const Cells& values, const Vector& weights, Variable& input) {
  const auto each_known = [&](const auto& use) {
    for (Index row = 0; row < values.size(); ++row)
      if (const double weight = weights.size() > 0 ? weights[row] : 1; weight > 0) {
        if (std::isnan(values[row]))
          input.had_gaps = true;
        else
          use(values[row], weight);
      }
  };
  Range range{infinity, -infinity};
  each_known([&](double value, double /*weight*/) {
    range = {std::min(range.low, value), std::max(range.high, value)};
  });
  if (range.low > range.high) return {};
  input.range = range;
  const bool takes_log = input.log;
  if (takes_log) range = {std::log(range.low), std::log(range.high)};
  // From the middle of the range, and in units of it, squares neither overflow nor cancel badly.
  const double half = range.high / 2 - range.low / 2;
  const double middle = range.low + half;
  if (!std::isnormal(half) || half < 1e-15 * std::abs(middle)) return {{middle, middle}, middle};
  const double gain = 1 / half;
  double total = 0;
  double sum = 0;
  double squares = 0;
  each_known([&](double value, double weight) {
    const double offset = ((takes_log ? std::log(value) : value) - middle) * gain;
    total += weight;
    sum += weight * offset;
    squares += weight * offset * offset;
  });
  const double mean = sum / total;
  return {range, middle + half * mean,
          half * std::sqrt(std::max(squares / total - mean * mean, 1e-16))};
}

/// Whether the deviations are much alike, or most columns fill one range, as pixels and flags do.
bool share_a_unit(std::span<const Summary> varying) {
  if (varying.size() < 2) return false;
  const auto [least, most] = std::ranges::minmax(varying, {}, &Summary::deviation);
  Range whole = least.range;
  for (const Summary& column : varying)
    whole = {std::min(whole.low, column.range.low), std::max(whole.high, column.range.high)};
  const Index filling = std::ranges::count_if(varying, [&](const Summary& column) {
    return column.range.low == whole.low && column.range.high == whole.high;
  });
  return most.deviation <= 2 * least.deviation || 4 * filling >= 3 * std::ssize(varying);
}

struct Scaler {
  Scaling scaling = Scaling::standard;
  double common_deviation = 1;

  Scaler(std::vector<Summary> columns, std::optional<Scaling> given) {
    std::erase_if(columns, [](const Summary& column) { return column.deviation == 0; });
    scaling = given.value_or(share_a_unit(columns) ? Scaling::common : Scaling::standard);
    Vector deviations(columns.size());
    for (Index j = 0; j < deviations.size(); ++j) deviations[j] = columns[j].deviation;
    if (!columns.empty()) common_deviation = deviations.stableNorm() / std::sqrt(columns.size());
  }

  bool centers() const { return scaling == Scaling::standard || scaling == Scaling::common; }

  /// A constant column keeps its feature, so that centres and images keep their shape.
  Feature feature(Index number, const Summary& column, bool sees_gaps) const {
    Feature made{.variable = number};
    if (centers()) made.center = column.mean;
    const bool by_range =
        scaling == Scaling::range ||
        (scaling == Scaling::unit && (column.range.low < 0 || column.range.high > 1));
    if (by_range) made.center = column.range.low;
    if (scaling == Scaling::common) made.scale = common_deviation;
    if (scaling == Scaling::standard && column.deviation > 0) made.scale = column.deviation;
    if (by_range && column.deviation > 0) made.scale = column.range.high - column.range.low;
    made.gap = sees_gaps ? missing : (column.mean - made.center) / made.scale;
    return made;
  }

  const char* sentence() const {
    constexpr std::array sentences{
        "Each column of numbers is scaled to mean 0 and deviation 1 (change with --scaling).",
        "The columns of numbers are all scaled by one factor, as if they share a unit (change with "
        "--scaling).",
        "Each column of numbers is scaled to run from 0 to 1 (change with --scaling).",
        "Columns that go beyond 0 and 1 are scaled to run between them (change with --scaling).",
        "The columns of numbers are not scaled."};
    return sentences[static_cast<std::size_t>(scaling)];
  }
};

/// The inputs' raw values. Those of numbers stay in the table.
class RawColumns {
 public:
  RawColumns(const Table& table, const std::vector<Variable>& inputs) : recoded_(inputs.size()) {
    for (std::size_t j = 0; j < inputs.size(); ++j) {
      const Column& column = table.at(inputs[j].name);
      if (column.type == ColumnType::text) recoded_[j] = inputs[j].read(column);
      columns_.emplace_back(
          column.type == ColumnType::text ? recoded_[j].data() : column.values.data(),
          table.rows());
    }
  }
  const Cells& operator[](Index input) const { return columns_[input]; }

  Matrix encoded(const Encoding& encoding) const {
    Matrix inputs(columns_.front().size(), encoding.features.size());
    for_each_block(inputs.rows(), [&](Index first, Index count) {
      Matrix raw(count, columns_.size());
      for (Index j = 0; j < raw.cols(); ++j) raw.col(j) = columns_[j].segment(first, count);
      inputs.middleRows(first, count) = encoding.encode_inputs(raw, first);
    });
    return inputs;
  }

 private:
  std::vector<Vector> recoded_;
  std::vector<Cells> columns_;
};

void note_encoding(const Encoding& encoding, bool sees_gaps, Names& notes) {
  std::vector<bool> used(encoding.inputs.size());
  for (const Feature& feature : encoding.features) used[feature.variable] = true;
  Names unused, categories, gaps, logs;
  for (Index j = 0; const Variable& input : encoding.inputs) {
    const std::string name = fmt::format("'{}'", input.name);
    if (!used[j++]) {
      unused.push_back(name);
      continue;
    }
    if (!input.levels.empty())
      categories.push_back(fmt::format("{} ({})", name, input.levels.size()));
    if (input.had_gaps) gaps.push_back(name);
    if (input.log) logs.push_back(name);
  }
  note_names(notes, "Dropped as empty, or as text that tells no rows apart", unused);
  note_names(notes, "Encoded as categories", categories);
  note_names(notes,
             sees_gaps ? "Missing cells, which are left out of distances"
                       : "Missing cells, filled with the average",
             gaps);
  note_names(notes, "Taken as logarithms", logs);
}

/// Learns the encoding from the rows of some weight, and encodes them all.
Matrix encode_afresh(const Table& table, const Names& names, const FitOptions& options,
                     const StructureFitter& fitter, const Vector& weights, Prepared& prepared) {
  Encoding& encoding = prepared.problem.encoding;
  encoding.supervised = false;
  for (const std::string& name : names) {
    const Column& column = table.at(name);
    encoding.inputs.push_back(
        variable_of(column, prepared.kept, column.type == ColumnType::text, options));
  }
  const RawColumns raw(table, encoding.inputs);
  std::vector<Summary> summaries(names.size());
  parallel_for(std::ssize(names), [&](Index j) {
    if (encoding.inputs[j].type != ColumnType::text)
      summaries[j] = summarize(raw[j], weights, encoding.inputs[j]);
  });
  const Scaler scaler(summaries, fitter.scaling ? fitter.scaling : fitter.usual_scaling());
  for (Index j = 0; j < std::ssize(names); ++j) {
    Variable& input = encoding.inputs[j];
    if (!summaries[j].is_empty())
      encoding.features.push_back(scaler.feature(j, summaries[j], fitter.sees_gaps()));
    if (input.type != ColumnType::text) continue;
    const Vector levels = raw[j](prepared.kept);
    input.had_gaps = levels.hasNaN();
    const std::vector<Feature> indicators = level_features(input, j, levels);
    if (indicators.empty()) input.levels.clear();  // names of people, perhaps: not for the file
    for (Feature indicator : indicators) {
      if (!scaler.centers())
        indicator = {j, indicator.kind, indicator.level, 0, 1, indicator.center};
      encoding.features.push_back(indicator);
    }
  }
  if (encoding.features.empty())
    throw InvalidArgument(fmt::format(
        "no input, such as '{}', has values to learn from; name others with --inputs", names[0]));
  if (!std::ranges::all_of(summaries, &Summary::is_empty))
    prepared.notes.emplace_back(scaler.sentence());
  note_encoding(encoding, fitter.sees_gaps(), prepared.notes);
  return raw.encoded(encoding);
}

/// Drops from `rows` those in which all the inputs are missing.
void drop_empty_rows(const Table& table, const Names& inputs, Rows& rows) {
  std::vector<const Column*> columns;
  for (const std::string& name : inputs)
    if (const Column* column = table.find(name)) columns.push_back(column);
  std::erase_if(rows, [&](Index row) {
    return std::ranges::all_of(
        columns, [&](const Column* column) { return std::isnan(column->values[row]); });
  });
}

}  // namespace

void for_each_block(Index rows, const std::function<void(Index, Index)>& use) {
  constexpr Index block = 1536;
  parallel_for(divide_up(rows, block),
               [&](Index number) { use(number * block, std::min(block, rows - number * block)); });
}

Prepared prepare(const Table& given_table, const FitOptions& options, const StructureFitter& fitter,
                 const Predictor* start) {
  refuse_supervised_options(options);
  check_has_rows(given_table);
  Prepared prepared{.kept = all_rows(given_table.rows())};
  StructureProblem& problem = prepared.problem;
  problem.effort = options.effort;
  Names inputs;
  std::optional<Table> tame;
  if (start) {
    if (start->encoding().supervised)
      throw InvalidArgument("the model to go on from is of another kind; start afresh");
    for (const Variable& input : start->encoding().inputs) inputs.push_back(input.name);
    problem.labels = find_labels(*start, given_table);
  } else {
    Roles roles = choose_roles(given_table, options, fitter.labels, prepared.notes);
    inputs = std::move(roles.inputs);
    for (const std::string& name : roles.labels) problem.labels.push_back(given_table.at(name));
    tame = tamed(given_table, inputs, prepared.notes);
    check_logs(tame ? *tame : given_table, options, inputs);
  }
  const Table& table = tame ? *tame : given_table;

  Vector weights;
  if (!options.weight.empty()) {
    weights = read_weights(table.at(options.weight));
    std::erase_if(prepared.kept, [&](Index row) { return !(weights[row] > 0); });
  }
  drop_empty_rows(table, inputs, prepared.kept);
  const Index left_out = table.rows() - std::ssize(prepared.kept);
  const char* or_no_weight = weights.size() > 0 ? " or zero weight" : "";
  if (prepared.kept.empty())
    throw InvalidArgument(
        fmt::format("every row has no values{}, so there is nothing to learn from", or_no_weight));
  if (left_out > 0)
    prepared.notes.push_back(fmt::format("Left out {} of {} rows, which have no values{}.",
                                         left_out, table.rows(), or_no_weight));

  if (start) {
    problem.encoding = start->encoding();
    problem.encoding.targets.clear();
    problem.encoding.outputs.clear();
    problem.warm_start = start->shared_model();
    problem.inputs = problem.encoding.encode_inputs(read_inputs(problem.encoding, table).values);
  } else {
    Vector counted = weights;
    if (left_out > 0) {
      counted.setZero(table.rows());
      for (const Index row : prepared.kept) counted[row] = weights.size() > 0 ? weights[row] : 1;
    }
    problem.inputs = encode_afresh(table, inputs, options, fitter, counted, prepared);
  }
  if (left_out > 0) {
    prepared.every_row = std::move(problem.inputs);
    problem.inputs = prepared.every_row(prepared.kept, Eigen::all);
    for (Column& label : problem.labels) {
      const Vector kept = cells(label, prepared.kept);
      label.values.assign(kept.begin(), kept.end());
      label.as_typed.reset();
    }
  }
  if (weights.size() > 0) {
    problem.weights = weights(prepared.kept);
    // Equal weights are none, to the bit.
    problem.weights = problem.weights.minCoeff() == problem.weights.maxCoeff()
                          ? Vector()
                          : Vector(problem.weights / problem.weights.mean());
  }
  return prepared;
}

}  // namespace widrow::structure
