#pragma once

#include "fit/series/network_dynamics.h"
#include "widrow/fit/series_learner.h"

namespace widrow {

/// SeriesProblem::error of one network, and infinite where that is NaN.
double network_error(const SeriesProblem& problem, const Network& network,
                     const NetworkDynamics::Traits& traits, const std::vector<Stretch>& stretches);

/// The stretches to choose by: the validation rows if any has a target, or else the training rows.
std::vector<Stretch> choosing_rows(const SeriesProblem& problem);

/// The places of those networks, best first, that have learnt the problem's rows about as well as
/// the best, and that stay stable when the signals are larger than any seen.
Rows sound_members(const SeriesProblem& problem, const std::vector<Network>& networks,
                   const NetworkDynamics::Traits& traits);

/// Stretches of about `length` rows that cover each of these `overlap` times. None starts before
/// row `lead`, or the middle of a shorter recording. They are thinned evenly to `most_rows`.
std::vector<Stretch> cut_segments(const std::vector<Stretch>& stretches, Index lead, Index length,
                                  Index overlap, Index most_rows);

/// The stretch's rows, with `lead` earlier ones as a warm-up in which targets are measured.
Sequence sequence_of(const SeriesProblem& problem, const Stretch& stretch, Index lead);

Index total_rows(const std::vector<Stretch>& stretches);

}  // namespace widrow
