#pragma once

#include "widrow/core/dataset.h"

namespace widrow {

/// Forward selection of at most `most` input columns, on these rows alone. A column enters with its
/// square, if the two explain more of what is left of the targets than the best of that many
/// useless columns would. The first always enters.
Rows select_features(const Dataset& data, const Rows& rows, Index most);

}  // namespace widrow
