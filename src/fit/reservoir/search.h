#pragma once

#include "fit/reservoir/design.h"

namespace widrow {

/// A reservoir's settings, and how well they did.
struct ReservoirChoice {
  Index units = 0;
  bool feedback = false;
  KnobValues values;
  double error = infinity;
  /// What was validated, if it is of use: a stopped fit has no other.
  std::optional<ReservoirModel> model;
};

/// A part for each recording. If the problem has no validation rows, the last fifth of each serves.
std::vector<RecordingPart> parts_of(const SeriesProblem& problem);

/// Chooses what the options leave open, a setting at a time, by the error on validation rows. If
/// trials on all rows would cost too much, they use fewer, and then a smaller reservoir.
class ReservoirSearch {
 public:
  /// `washout` is the user's. The design, problem and job must outlive the search.
  ReservoirSearch(const ReservoirDesign& design, const SeriesProblem& problem,
                  std::optional<Index> washout, const Job& job);

  /// Returns early once the job is stopping.
  ReservoirChoice run();
  std::unique_ptr<ReadoutTrainer> make_trainer(const ReservoirChoice& choice);
  Index trials() const { return trials_; }

 private:
  std::vector<bool> feedback_choices() const;
  std::vector<Knob> knobs_for(bool feedback) const;
  ReservoirChoice start_of(bool feedback) const;
  const Links& links_of(Index units);
  std::vector<RecordingPart> sample_of(Index rows) const;
  /// Sets the rows and units of the trials, and how many there may be.
  void plan(const ReservoirChoice& start, Index descents);

  /// The least share by which an error must fall for that not to be chance.
  double least_gain() const;
  /// Tries the candidates at once, and returns whether one replaced `best`.
  bool try_each(std::vector<ReservoirChoice> candidates, ReservoirChoice& best);
  void descend(ReservoirChoice& best);
  /// Checks what a tiny stand-in chose on a reservoir of useful size.
  void confirm(ReservoirChoice& best);
  void choose_units(ReservoirChoice& best);

  const ReservoirDesign& design_;
  const SeriesProblem& problem_;
  std::optional<Index> washout_;
  const Job& job_;
  /// A plant whose reservoir's size is given gets a search that costs less than its fit.
  bool is_brief_;
  std::vector<RecordingPart> parts_;
  Index rows_ = 0;
  std::map<Index, Links> links_;

  std::vector<RecordingPart> sample_;
  Index trial_units_ = 0;
  Index trials_per_descent_ = 0;
  Index planned_trials_ = 1;
  Index trials_ = 0;
};

}  // namespace widrow
