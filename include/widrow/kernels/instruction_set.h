#pragma once

#include <string>
#include <vector>

namespace widrow {

/// The vector instruction sets that this build has kernels for and this processor runs, best
/// first. The kernels use the first, unless told otherwise.
std::vector<std::string> instruction_sets();

/// Makes the whole process use one of them: for tests, and to reproduce another machine's bits.
/// No other thread may be in the library meanwhile.
void use_instruction_set(const std::string& name);

}  // namespace widrow
