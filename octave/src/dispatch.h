#pragma once

#include <octave/ovl.h>

namespace widrow::oct {

/// Runs the verb that the first argument names on the others.
octave_value_list dispatch(const octave_value_list& arguments);

}  // namespace widrow::oct
