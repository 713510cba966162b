// Rows on which to try an export, and what float32 does to their results.
#pragma once

#include "export/subject.h"

namespace widrow::exporting {

/// Always the same raw rows, from within the training range. Every third has one gap.
Matrix probe_rows(const Encoding& encoding, Index count);

/// Probe rows, with their results. A stepping model's follow one another, with nothing measured.
struct Probe {
  Probe(const Subject& subject, Index count);
  Matrix x;
  Matrix y;
};

/// The size by which to judge an error in each of the outputs `y`: the target's standard deviation,
/// or 1 for a probability, but no less than a thousandth of the output.
Matrix error_scales(const Encoding& encoding, const Matrix& y);

/// As ExportReport::float32_error. Throws InvalidArgument if it would spoil the predictions.
double float32_error(const Subject& subject);

}  // namespace widrow::exporting
