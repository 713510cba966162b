#include "reservoir/held_out.h"

#include <algorithm>
#include <cmath>

#include "reservoir/cursor.h"
#include "reservoir/sums.h"

namespace widrow {

HeldOut::HeldOut(Index rows, Index outputs)
    : scores(Matrix::Zero(rows, outputs)), targets(scores), weights(scores) {}

void HeldOut::set_targets(Index row, const Dataset& data, Index place) {
  for (Index o = 0; o < targets.cols(); ++o) {
    weights(row, o) = data.weight(place, o);
    targets(row, o) = weights(row, o) > 0 ? data.targets(place, o) : 0;
  }
}

double HeldOut::squares(Index first, Index count) const {
  const double sum =
      (scores - targets).cwiseAbs2().cwiseProduct(weights).middleRows(first, count).sum();
  return std::isnan(sum) ? infinity : sum;
}

double HeldOut::best_sharpness(std::span<const Index> classes) const {
  // Each label is doubted a little (Platt 1999), or rows that are all right would ask for
  // certainty.
  const double doubt = 1.0 / (scores.rows() + 2) / scores.cols();
  std::pair best(infinity, ReservoirModel().sharpness);
  for (int step = -12; step <= 24; ++step) {
    const double sharpness = std::exp2(step / 4.0);
    Matrix probabilities = scores;
    for (Index row = 0; row < scores.rows(); ++row)
      to_probabilities(classes, sharpness, probabilities.row(row).data());
    const double loss =
        -(weights.array() * (targets.array() + doubt) * probabilities.array().log()).sum();
    if (loss > 0 && loss < best.first) best = {loss, sharpness};
  }
  return best.second;
}

std::vector<HeldOut> try_readouts(const ReservoirModel& model, std::span<const Matrix> readouts,
                                  std::span<const RecordingPart> parts,
                                  std::span<const ValidationRun> runs) {
  const Index outputs = model.wiring.outputs;
  Index rows = 0;
  for (const ValidationRun& run : runs) rows += run.end - run.first;
  HeldOut blank(rows, outputs);
  rows = 0;
  for (const ValidationRun& run : runs)
    for (Index place = run.first; place < run.end; ++place)
      blank.set_targets(rows++, *parts[run.part].data, place);
  std::vector<HeldOut> tried(readouts.size(), blank);

  Cursor cursor(model);
  const auto follow = [&](const ValidationRun& run, const auto& visit) {
    const Matrix& inputs = parts[run.part].data->inputs;
    cursor.set_state(run.state);
    for (Index place = run.first; place < run.end; ++place, ++rows) {
      cursor.advance(inputs.data() + place * inputs.cols());
      visit();
    }
  };
  if (!model.wiring.feedback) {  // one pass serves them all
    Matrix stacked(std::ssize(readouts) * outputs, readouts[0].cols());
    for (Index k = 0; k < std::ssize(readouts); ++k)
      stacked.middleRows(k * outputs, outputs) = readouts[k];
    stacked = Cursor::padded(stacked);
    Matrix scores(rows, stacked.rows());
    rows = 0;
    for (const ValidationRun& run : runs)
      follow(run, [&] { cursor.score(stacked, scores.row(rows).data()); });
    for (Index k = 0; k < std::ssize(readouts); ++k)
      tried[k].scores = scores.middleCols(k * outputs, outputs);
    return tried;
  }

  double least = infinity;
  Vector own(outputs);
  for (Index k = 0; k < std::ssize(readouts); ++k) {
    const Matrix weights = Cursor::padded(readouts[k]);
    double sum = 0;
    rows = 0;
    for (const ValidationRun& run : runs) {
      follow(run, [&] {
        cursor.score(weights, own.data());
        tried[k].scores.row(rows) = own.transpose();
        cursor.conclude(own.data(), nullptr);
      });
      sum += tried[k].squares(rows - (run.end - run.first), run.end - run.first);
      if (sum > least && rows < blank.scores.rows()) {
        tried[k] = {};
        break;
      }
    }
    least = std::min(least, sum);
  }
  return tried;
}

// In the dual form, with K the products of the centred rows and A = K + penalty / weights, the
// residual of row i when it is left out is (A^-1 y)_i / (A^-1)_ii.
std::vector<HeldOut> leave_each_out(const Matrix& rows, std::span<const RecordingPart> parts,
                                    std::span<const double> penalties) {
  const Index count = rows.rows();
  HeldOut blank(count, parts[0].data->targets.cols());
  for (Index i = 0; i < count; ++i) blank.set_targets(i, *parts[i].data, parts[i].end - 1);
  std::vector<HeldOut> tried(penalties.size(), blank);

  Matrix centred = Cursor::padded(rows.rowwise() - rows.colwise().mean());
  // A constant so large is hardly penalised.
  centred.col(0).setConstant(10 * std::sqrt(centred.squaredNorm() / count) + 1e-6);
  Triangle products;
  products.assign_gram({centred.data(), centred.cols()}, count, centred.cols());
  Cholesky cholesky;
  for (const Rows& set : alike_outputs(parts, blank.scores.cols())) {
    for (std::size_t k = 0; k < penalties.size(); ++k) {
      const Vector diagonal = penalties[k] / blank.weights.col(set[0]).array().max(1e-30);
      const bool is_definite = cholesky.factorize(products, diagonal);
      const Vector inverse = is_definite ? cholesky.inverse_diagonal() : Vector();
      for (const Index output : set) {
        const Vector targets = blank.targets.col(output);
        if (is_definite)
          tried[k].scores.col(output) = targets - cholesky.solve(targets).cwiseQuotient(inverse);
        else
          tried[k].scores.col(output).setConstant(missing);
      }
    }
  }
  return tried;
}

}  // namespace widrow
