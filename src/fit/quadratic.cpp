#include "fit/quadratic.h"

#include <algorithm>

#include "fit/baselines.h"

namespace widrow {
namespace {

Matrix with_products(const QuadraticTerms& terms, const Matrix& features) {
  Matrix all(features.rows(), features.cols() + std::ssize(terms.pairs));
  all.leftCols(features.cols()) = features;
  for (Index row = 0; row < all.rows(); ++row)
    for (Index column = features.cols(); const auto& [i, j] : terms.pairs)
      all(row, column++) = features(row, i) * features(row, j);
  return all;
}

}  // namespace

std::optional<QuadraticTerms> QuadraticTerms::of(const Encoding& encoding) {
  constexpr Index most_terms = 500;
  const std::vector<Feature>& features = encoding.features;
  const Index count = std::ssize(features);
  if (count > most_terms) return std::nullopt;
  QuadraticTerms all;
  QuadraticTerms squares{.interactions = false};
  for (Index i = 0; i < count; ++i) {
    if (features[i].kind == Feature::Kind::value) {
      all.pairs.emplace_back(i, i);
      squares.pairs.emplace_back(i, i);
    }
    // Two indicators of one input are never both set, and a gap's flag is no factor of the study.
    for (Index j = 0; j < i; ++j)
      if (features[i].variable != features[j].variable &&
          features[i].kind != Feature::Kind::missing && features[j].kind != Feature::Kind::missing)
        all.pairs.emplace_back(i, j);
  }
  if (count + std::ssize(all.pairs) <= most_terms) return all;
  if (count + std::ssize(squares.pairs) <= most_terms) return squares;
  return std::nullopt;
}

Matrix predict_quadratic(const QuadraticTerms& terms, Problem problem, const Job& job,
                         MatrixView raw) {
  problem.data.inputs = with_products(terms, problem.data.inputs);
  const Encoding encoding = problem.encoding;
  problem.encoding.features.resize(problem.data.inputs.cols());  // their number sizes the network
  const Baselines fitted(problem, job);
  Matrix outputs(raw.rows(), problem.data.targets.cols());
  constexpr Index block = 4096;
  for (Index first = 0; first < raw.rows(); first += block) {
    const Index count = std::min(block, raw.rows() - first);
    outputs.middleRows(first, count) = fitted.linear->predict(
        with_products(terms, encoding.encode_inputs(raw.middleRows(first, count))));
  }
  return encoding.decode(std::move(outputs));
}

}  // namespace widrow
