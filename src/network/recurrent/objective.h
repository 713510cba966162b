#pragma once

#include <memory>

#include "network/recurrent/track.h"
#include "widrow/network/recurrent.h"

namespace widrow::recurrent {

/// The tracks have been checked against the network. Each is a row of the objective.
std::unique_ptr<GaussNewtonObjective> make_track_objective(const Network& network,
                                                           std::vector<Track> tracks,
                                                           const SequenceOptions& options);

/// Throws InvalidArgument for inputs that are not finite, or for targets or weights that
/// Dataset::check() refuses or that have the wrong shape.
void check_examples(const MatrixView& inputs, const MatrixView& targets, const MatrixView& weights,
                    Index outputs);

/// Shortens `gradient` so that the norm of `scale` times it is at most `clip`.
void clip_gradient(Vector& gradient, double scale, double clip);
void check_clip(double clip);

}  // namespace widrow::recurrent
