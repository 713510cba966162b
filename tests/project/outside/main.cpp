#include <widrow/core/dataset.h>
#include <widrow/core/error.h>
#include <widrow/data/read.h>

// Succeeds if values, matrices and exceptions all cross from the installed library.
int main() {
  if (widrow::parse_table("x;y\n1,5;2\n").at("x").values[0] != 1.5) return 1;
  try {
    widrow::Dataset{widrow::Matrix::Zero(2, 1), widrow::Matrix::Zero(3, 1)}.check();
  } catch (const widrow::InvalidArgument&) {
    return 0;
  }
  return 1;
}
