#pragma once

#include <vector>

#include "fit/net/recipe.h"

namespace widrow {

/// Keeps networks and committees within the option max_bytes. Without it, everything fits.
class Budget {
 public:
  Budget(const Encoding& encoding, const NetOptions& options)
      : encoding_(encoding), options_(options) {}

  /// Throws InvalidArgument, with the least that would do, if no model that the options allow fits.
  void check() const;
  /// Whether a committee with a network of each recipe fits.
  bool holds(const std::vector<Recipe>& committee) const;
  /// The recipes, with fewer units or layers where they would not fit.
  std::vector<Recipe> shrink(const std::vector<Recipe>& recipes) const;
  Index fewest_members() const { return options_.committee.value_or(1); }

 private:
  Index bytes_of(const std::vector<Recipe>& committee) const;

  const Encoding& encoding_;
  const NetOptions& options_;
};

}  // namespace widrow
