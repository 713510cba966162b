#include "reservoir/held_out.h"

#include <algorithm>
#include <cmath>

#include "reservoir/cursor.h"
#include "reservoir/sums.h"

namespace widrow {
namespace {

/// Replaces the scores in `tried` by those of free runs.
void run_freely(const ReservoirModel& model, std::span<const Matrix> readouts,
                std::span<const RecordingPart> parts, std::span<const ValidationRun> runs,
                std::vector<HeldOut>& tried) {
  Cursor cursor(model);
  Vector own(model.wiring.outputs);
  const double slack = tried[0].slack();
  double least = infinity;
  for (Index k = 0; k < std::ssize(readouts); ++k) {
    const Matrix weights = Cursor::padded(readouts[k]);
    HeldOut& result = tried[k];
    result.scores = result.targets;  // so that error() only grows from run to run
    Index rows = 0;
    for (const ValidationRun& run : runs) {
      if (result.error() > slack * least) break;
      const Matrix& inputs = parts[run.part].data->inputs;
      cursor.set_state(run.state);
      for (Index place = run.first; place < run.end; ++place) {
        cursor.advance(inputs.data() + place * inputs.cols());
        cursor.score(weights, own.data());
        result.scores.row(rows++) = own.transpose();
        cursor.conclude(own.data(), nullptr);
      }
    }
    least = std::min(least, result.error());
    if (rows < result.scores.rows()) result = {};
  }
}

}  // namespace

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

double HeldOut::error() const {
  const double mean = squares(0, scores.rows()) / weights.sum();
  return std::pow(mean, 1 - one_step_share) * std::pow(one_step, one_step_share);
}

double HeldOut::slack() const { return 1 + 2 / std::sqrt(scores.rows() + 1.0); }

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

  // With the targets fed back, one pass serves all the readouts.
  Matrix stacked(std::ssize(readouts) * outputs, readouts[0].cols());
  for (Index k = 0; k < std::ssize(readouts); ++k)
    stacked.middleRows(k * outputs, outputs) = readouts[k];
  stacked = Cursor::padded(stacked);
  Matrix scores(rows, stacked.rows());
  Cursor cursor(model);
  Index longest = 1;
  rows = 0;
  for (const ValidationRun& run : runs) {
    const Dataset& data = *parts[run.part].data;
    longest = std::max(longest, run.end - run.first);
    cursor.set_state(run.state);
    for (Index place = run.first; place < run.end; ++place, ++rows) {
      cursor.advance(data.inputs.data() + place * data.inputs.cols());
      cursor.score(stacked, scores.row(rows).data());
      // A gap is bridged with the target after it, which therefore cannot be scored.
      if (!cursor.force(data, place) && place + 1 < run.end) blank.weights.row(rows + 1).setZero();
    }
  }
  for (Index k = 0; k < std::ssize(readouts); ++k) {
    tried[k].scores = scores.middleCols(k * outputs, outputs);
    if (!model.wiring.feedback) continue;
    blank.scores = tried[k].scores;
    tried[k].one_step = blank.error();
    // The first step's share, if each doubling of the horizon counts alike.
    if (std::isnormal(tried[k].one_step)) tried[k].one_step_share = 1 / (1 + std::log(longest));
  }
  if (model.wiring.feedback) run_freely(model, readouts, parts, runs, tried);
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
