#pragma once

#include <span>
#include <string>
#include <vector>

#include "widrow/core/figure.h"
#include "widrow/core/json.h"
#include "widrow/core/program.h"
#include "widrow/core/threads.h"

namespace widrow {

/// A trained map from a run of encoded inputs to encoded outputs: what a dynamic kind makes. All
/// that it remembers is in a state that the caller holds, so threads may share one.
///
/// A row's outputs depend on the inputs up to that row, and on the *measured* outputs of earlier
/// rows only. Where one of those is NaN, a model that reads them takes its own output instead. So
/// one function gives one-step predictions, free runs, and runs over missing samples.
class Dynamics {
 public:
  virtual ~Dynamics() = default;

  /// The name under which the list of kinds loads it.
  virtual std::string kind() const = 0;
  /// A phrase for people, such as "echo state network of 100 units".
  virtual std::string summary() const = 0;

  /// It may be 0, for a signal that is predicted from its own past.
  virtual Index input_count() const = 0;
  virtual Index output_count() const = 0;
  /// How many rows it needs before its state no longer shows the start.
  virtual Index memory() const = 0;

  /// False if run() ignores `measured`, so that one run gives its errors at every horizon.
  virtual bool reads_measured() const { return true; }

  /// The state before the first row.
  virtual Vector initial_state() const = 0;
  /// A row of outputs for each row of `inputs` and `measured`; for classes, probabilities. It takes
  /// `state` to the end of the rows, so that a run in pieces equals the whole. A run that diverges
  /// may give any numbers, but must not throw.
  virtual Matrix run(MatrixView inputs, MatrixView measured, Vector& state) const = 0;

  /// The arguments and the result of one run().
  struct Piece {
    Matrix inputs;
    Matrix measured;
    Vector state;
    Matrix outputs;
  };
  /// Sets each piece's outputs; its state is spent. A kind may do so faster than one at a time.
  virtual void run_each(std::span<Piece> pieces) const {
    parallel_for(std::ssize(pieces), [&](Index i) {
      pieces[i].outputs = run(pieces[i].inputs, pieces[i].measured, pieces[i].state);
    });
  }

  /// Adds the steps and states that compute one row of run(), and returns its outputs. `inputs` is
  /// not to be used if input_count() is 0.
  virtual Program::Value add_steps(Program& program, Program::Value inputs,
                                   Program::Value measured) const = 0;

  virtual Json to_json() const = 0;
  /// Its own pictures and tables, for the report.
  virtual std::vector<Figure> figures(const FigureNames& /*names*/) const { return {}; }
};

}  // namespace widrow
