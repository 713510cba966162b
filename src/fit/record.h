// What every workflow keeps of how a fit was asked for.
#pragma once

#include <memory>

#include "fit/hash.h"
#include "widrow/fit/fit.h"

namespace widrow {

/// Adds the version and the options that a checkpoint must match.
void hash_options(Hash& hash, const FitOptions& options, const Fitter& fitter);

/// The report with the options that steered it, as Predictor::record holds them.
std::shared_ptr<const Json> record_of(const FitReport& report, const FitOptions& options,
                                      const Fitter& fitter);

}  // namespace widrow
