// The .widrow model file. Its bytes stay in an Octave value, so a model is an ordinary struct.
#include <fmt/format.h>

#include <cmath>

#include "graph.h"
#include "verbs.h"
#include "widrow/core/error.h"
#include "widrow/core/system.h"
#include "widrow/fit/committee.h"
#include "widrow/fit/predictor.h"

namespace widrow::oct {
namespace {

std::vector<std::string> texts(const octave_value& cell) {
  const Array<std::string> list = cell.cellstr_value();
  return {list.data(), list.data() + list.numel()};
}

Cell cell_row(const std::vector<std::string>& texts) {
  Cell row(1, std::ssize(texts));
  std::ranges::copy(texts, row.fortran_vec());
  return row;
}

std::vector<Variable> named_variables(const octave_value& names, Index count, const char* what) {
  if (names.numel() != count)
    throw InvalidArgument(fmt::format("got {} names for {} {}", names.numel(), count, what));
  std::vector<Variable> variables;
  for (const std::string& name : texts(names)) variables.push_back({.name = name});
  return variables;
}

/// A file's features are plainer than the process functions, but those are all affine in them:
/// processed = base + sum_k feature_k * step_k. The steps are measured, and go into the weights.
void fold_input_processing(const Processing& inputs, Encoding& encoding, Network& network) {
  Matrix centre(1, inputs.size());
  std::vector<double> scales;
  for (Index i = 0; const Variable& input : encoding.inputs) {
    const bool is_bounded = std::isfinite(input.range.high - input.range.low);
    centre(i) = is_bounded ? std::midpoint(input.range.low, input.range.high) : 0;
    scales.push_back(is_bounded && input.range.high > centre(i) ? input.range.high - centre(i) : 1);
    ++i;
  }
  const Vector base = inputs.apply(centre).transpose();
  std::vector<Matrix> entering(network.layers.size());  // each layer's weights on all inputs
  for (Connection& connection : std::exchange(network.connections, {})) {
    if (!connection.from.is_input) {
      network.connections.push_back(std::move(connection));
      continue;
    }
    Matrix& weights = entering[connection.to];
    if (weights.size() == 0) weights.setZero(connection.weights.values.rows(), base.size());
    const auto first = std::accumulate(network.inputs.begin(),
                                       network.inputs.begin() + connection.from.number, Index{0});
    weights.middleCols(first, connection.weights.values.cols()) = connection.weights.values;
  }

  std::vector<std::vector<std::pair<Index, double>>> steps;
  for (Index i = 0; i < centre.size(); ++i) {
    for (const double probe : {centre(i) + scales[i], missing}) {
      const double middle = std::exchange(centre(i), probe);
      const Vector step = inputs.apply(centre).transpose() - base;
      centre(i) = middle;
      if (step.hasNaN() || step.isZero(0)) continue;
      encoding.features.push_back(
          std::isnan(probe) ? Feature{.variable = i, .kind = Feature::Kind::missing}
                            : Feature{.variable = i, .center = middle, .scale = probe - middle});
      steps.emplace_back();
      for (Index j = 0; j < step.size(); ++j)
        if (step[j] != 0) steps.back().emplace_back(j, step[j]);
    }
  }

  network.inputs = {std::ssize(steps)};
  for (Index layer = 0; layer < std::ssize(entering); ++layer) {
    const Matrix& weights = entering[layer];
    if (weights.size() == 0) continue;
    Matrix& folded = network.connect(Source::input(0), layer).weights.values;
    for (Index k = 0; k < folded.cols(); ++k)
      for (const auto& [j, size] : steps[k]) folded.col(k) += size * weights.col(j);
    auto& bias = network.layers[layer].bias;
    if (!bias) bias = {Matrix::Zero(weights.rows(), 1)};
    bias->values += weights.lazyProduct(base);
  }
}

/// Describes the outputs. Constant ones, which the graph lacks, come from an added layer.
void describe_outputs(const Processing& outputs, Encoding& encoding, Network& network) {
  const auto elements = outputs.elements("saving an output");
  const Matrix centres = outputs.reverse(Matrix::Zero(1, std::ssize(elements)));
  const bool classifies = encoding.task == Task::classification;
  for (Index i = 0; i < outputs.size(); ++i)
    encoding.outputs.push_back(classifies ? Feature{.kind = Feature::Kind::level, .level = i}
                                          : Feature{.variable = i, .center = centres(i)});
  for (const auto& element : elements) encoding.outputs[element.source].scale = 1 / element.gain;
  if (std::ssize(elements) == outputs.size()) return;

  const Index whole = network.add_layer(outputs.size(), Transfer::linear);
  if (classifies) network.layers[whole].bias->values = centres.transpose();
  auto element = elements.begin();
  for (const Index layer : std::exchange(network.outputs, {whole})) {
    Matrix& picks = network.connect(Source::layer(layer), whole).weights.values;
    for (Index unit = 0; unit < picks.cols(); ++unit) picks(element++->source, unit) = 1;
  }
}

octave_value from_bytes(const std::string& bytes) {
  uint8NDArray array(dim_vector(1, std::ssize(bytes)));
  std::ranges::transform(bytes, array.fortran_vec(), [](unsigned char byte) { return byte; });
  return array;
}

std::string to_bytes(const octave_value& value) {
  const uint8NDArray array = value.uint8_array_value();
  return {reinterpret_cast<const char*>(array.data()), static_cast<std::size_t>(array.numel())};
}

Column read_column(const Variable& input, const octave_value& value) {
  if (value.iscellstr()) return Column::from_text(input.name, texts(value));
  const ::Matrix numbers = real_matrix(value, fmt::format("the input '{}'", input.name));
  Column column{.name = input.name,
                .type = input.type == ColumnType::date ? ColumnType::date : ColumnType::number,
                .values = {numbers.data(), numbers.data() + numbers.numel()}};
  if (input.type == ColumnType::text && (input.read(column).array() < 0).any())
    throw InvalidArgument(
        fmt::format("the input '{}' is text; give its labels in a cell or a struct", input.name));
  return column;
}

Table read_data(const Predictor& predictor, const octave_value& data) {
  if (data.is_string()) return read_table(data.string_value(), predictor.read_options());
  const Struct columns = data.scalar_map_value();
  Table table;
  for (const Variable& input : predictor.encoding().inputs)
    if (columns.isfield(input.name))
      table.columns.push_back(read_column(input, columns.getfield(input.name)));
  table.check();
  return table;
}

octave_value column_value(const Column& column) {
  const Index rows = std::ssize(column.values);
  if (column.type != ColumnType::text)
    return from_samples(Eigen::Map<const Matrix>(column.values.data(), rows, 1));
  Cell cells(1, rows);
  for (Index row = 0; row < rows; ++row) cells(row) = column.text(row);
  return cells;
}

}  // namespace

Values pack_model(const Values& arguments) {
  Graph graph(arguments(0).scalar_map_value());
  graph.require_runnable();
  Network& network = graph.network;
  if (!network.is_plain())
    throw InvalidArgument(
        "widrow_save takes networks of dotprod and netsum with no delays; keep others with save");
  const Struct names = arguments(1).scalar_map_value();
  const bool classifies = !field(names, "classes").isempty();
  Encoding encoding{
      .task = classifies ? Task::classification : Task::regression,
      .inputs = named_variables(field(names, "inputs"), graph.inputs.size(), "inputs"),
      .targets = named_variables(field(names, "targets"), classifies ? 1 : graph.outputs.size(),
                                 "targets")};
  if (classifies)
    for (const Variable& level :
         named_variables(field(names, "classes"), graph.outputs.size(), "classes"))
      encoding.targets[0].levels.push_back(level.name);
  const Vector ranges = numbers(names, "ranges", 2 * graph.inputs.size());
  for (Index i = 0; i < graph.inputs.size(); ++i)
    encoding.inputs[i].range = {ranges[2 * i], ranges[2 * i + 1]};

  fold_input_processing(graph.inputs, encoding, network);
  describe_outputs(graph.outputs, encoding, network);
  const Predictor predictor(std::move(encoding), std::make_shared<Committee>(std::vector{network}));
  return ovl(from_bytes(predictor.to_bytes()));
}

Values write_model(const Values& arguments) {
  replace_file(arguments(0).string_value(), to_bytes(arguments(1)));
  return {};
}

Values read_model(const Values& arguments) {
  const std::string path = arguments(0).string_value();
  const std::string bytes = read_file(path);
  const Predictor predictor = Predictor::from_bytes(bytes, fmt::format("'{}'", path));
  const Encoding& encoding = predictor.encoding();
  Struct model;
  model.assign("summary", predictor.model().summary());
  model.assign("task", name_of(encoding.task));
  const auto describe = [&](const std::vector<Variable>& variables, const char* names_field,
                            const char* levels_field) {
    Cell names(1, std::ssize(variables));
    Cell levels(1, std::ssize(variables));
    for (Index i = 0; i < names.numel(); ++i) {
      names(i) = variables[i].name;
      levels(i) = cell_row(variables[i].levels);
    }
    model.assign(names_field, names);
    model.assign(levels_field, levels);
  };
  describe(encoding.inputs, "inputs", "categories");
  describe(encoding.targets, "targets", "classes");
  model.assign("bytes", from_bytes(bytes));
  return ovl(model);
}

Values predict_model(const Values& arguments) {
  static auto& cache = *new Cache<Predictor>;
  const Predictor& predictor = cache.get(
      arguments(0), [&] { return Predictor::from_bytes(to_bytes(arguments(0)), "the model"); });
  const RawInputs inputs = read_inputs(predictor.encoding(), read_data(predictor, arguments(1)));
  Struct columns;
  if (arguments(3).bool_value()) {
    const auto level =
        arguments(2).isempty() ? std::nullopt : std::optional(arguments(2).double_value());
    for (const Column& column : predictor.prediction_columns(inputs.values, level).columns)
      columns.assign(column.name, column_value(column));
    columns.assign(inputs.outside.name, column_value(inputs.outside));
  }
  return ovl(from_samples(predictor.predict(inputs.values)), columns, cell_row(inputs.notes));
}

}  // namespace widrow::oct
