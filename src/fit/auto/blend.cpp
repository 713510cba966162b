#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "widrow/core/archive.h"
#include "widrow/core/error.h"
#include "widrow/fit/auto.h"

namespace widrow {
namespace {

Matrix derivatives_of(const Model& model, const MatrixView& x) {
  if (const auto* smooth = dynamic_cast<const Differentiable*>(&model))
    return smooth->input_derivatives(x);
  // Such a model may jump, so the smaller of the two sides' slopes is taken, or 0 at a peak.
  constexpr double step = 1e-4;
  const Matrix here = model.predict(x);
  Matrix slopes(x.rows(), model.output_count() * x.cols());
  for (Index j = 0; j < x.cols(); ++j) {
    const Eigen::RowVectorXd move = step * Eigen::RowVectorXd::Unit(x.cols(), j);
    const Matrix ahead = model.predict(x.rowwise() + move) - here;
    const Matrix behind = here - model.predict(x.rowwise() - move);
    slopes(Eigen::all, Eigen::seqN(j, model.output_count(), x.cols())) =
        (ahead.cwiseMin(behind).cwiseMax(0) + ahead.cwiseMax(behind).cwiseMin(0)) / step;
  }
  return slopes;
}

}  // namespace

Blend::Blend(std::vector<Part> parts, std::optional<KernelMachine> recall)
    : parts_(std::move(parts)), recall_(std::move(recall)) {
  if (parts_.empty()) throw InvalidArgument("a blend needs at least one model");
  Vector totals = Vector::Zero(output_count());
  for (const auto& [model, weights] : parts_) {
    if (!dynamic_cast<const Programmable*>(model.get()) || model->input_count() != input_count() ||
        model->output_count() != output_count() || weights.size() != output_count())
      throw InvalidArgument("a blend's models must export, and have the same inputs and outputs");
    totals.array() += (weights.array() >= 0).select(weights.array(), infinity);
  }
  if (((totals.array() - 1).abs() > 1e-9).any())
    throw InvalidArgument("a blend's weights must add up to 1, and none be negative");
  if (recall_ &&
      (recall_->input_count() != input_count() || recall_->output_count() != output_count() + 1))
    throw InvalidArgument("a blend's recall must have its inputs, and one more output");
}

std::string Blend::summary() const {
  std::vector<std::string> phrases;
  phrases.reserve(parts_.size());
  for (const auto& [model, weights] : parts_)
    phrases.push_back(fmt::format("{:.0f}% {}", 100 * weights.mean(), model->summary()));
  return fmt::format("{}{}",
                     parts_.size() > 1 ? fmt::format("blend of {}", fmt::join(phrases, "; "))
                                       : parts_[0].model->summary(),
                     recall_ ? "; with recall of repeated rows" : "");
}

Matrix Blend::predict(MatrixView x) const {
  Matrix mean = Matrix::Zero(x.rows(), output_count());
  for (const auto& [model, weights] : parts_) mean += model->predict(x) * weights.asDiagonal();
  if (!recall_) return mean;
  const Matrix sums = recall_->predict(x);
  return (mean + sums.leftCols(mean.cols())).array().colwise() /
         (1 + sums.col(mean.cols()).array());
}

// Recall acts at single points, so the slopes are those of the surface around them.
Matrix Blend::input_derivatives(MatrixView x) const {
  Matrix mean = Matrix::Zero(x.rows(), output_count() * input_count());
  for (const auto& [model, weights] : parts_) {
    const Matrix own = derivatives_of(*model, x);
    for (Index j = 0; j < own.cols(); ++j) mean.col(j) += weights[j / input_count()] * own.col(j);
  }
  return mean;
}

Program::Value Blend::add_steps(Program& p, Program::Value x) const {
  using enum Program::Function;
  std::optional<Program::Value> mean;
  for (const auto& [model, weights] : parts_) {
    const auto own =
        p.map_with(multiply, dynamic_cast<const Programmable&>(*model).add_steps(p, x), weights);
    mean = mean ? p.map(add, *mean, own) : own;
  }
  if (!recall_) return *mean;
  const auto sums = recall_->add_steps(p, x);
  const auto top = p.map(add, *mean, p.gather(sums, all_rows(output_count())));
  return p.map(divide, top, p.map_with(add, p.gather(sums, {output_count()}), 1));
}

Json Blend::to_json() const {
  Json tree{{"parts", Json::array()}};
  for (const auto& [model, weights] : parts_)
    tree["parts"].push_back(
        {{"kind", model->kind()}, {"weights", to_array(weights)}, {"model", model->to_json()}});
  if (recall_) tree["recall"] = recall_->to_json();
  return tree;
}

Blend Blend::from_json(const Json& tree) {
  std::vector<Part> parts;
  for (const Json& part : tree.at("parts")) {
    const Kind& kind = find_kind(part.at("kind").get<std::string>());
    if (kind.learns != Learns::targets || kind.name == "auto")
      throw InvalidArgument(fmt::format("a blend cannot hold a model of kind {}", kind.name));
    parts.push_back({kind.load(part.at("model")), from_array(part.at("weights"), -1, 1)});
  }
  return Blend(std::move(parts), tree.contains("recall")
                                     ? std::optional(KernelMachine::from_json(tree.at("recall")))
                                     : std::nullopt);
}

std::vector<Figure> Blend::figures(const FigureNames& names) const {
  if (parts_.size() == 1) return parts_[0].model->figures(names);
  Plot plot{.x = {"Share of the prediction", Axis::Scale::percent},
            .series = {{Series::Mark::bars}}};
  std::vector<Figure> all;
  for (const auto& [model, weights] : parts_) {
    plot.series[0].x.push_back(weights.mean());
    plot.series[0].y.push_back(plot.y.categories.size());
    plot.y.categories.push_back(fmt::format("{}: {}", plot.y.categories.size() + 1, model->kind()));
    for (Figure& figure : model->figures(names)) {
      figure.title += fmt::format(" (part {})", plot.y.categories.back());
      all.push_back(std::move(figure));
    }
  }
  all.insert(all.begin(), {"The blend", fmt::format("The model is a {}.", summary()), plot});
  return all;
}

}  // namespace widrow
