#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "widrow/core/options.h"
#include "widrow/fit/predictor.h"

namespace widrow {

/// See declare() for each field's meaning.
struct ExportOptions {
  std::string name = "widrow";
  bool float32 = false;
  std::optional<double> interval;

  void declare(OptionList& list);
};

struct ExportReport {
  std::string format;  ///< "c", "onnx", "numpy", "matlab" or "formula".
  std::vector<std::filesystem::path> files;
  /// A line for each position of x and of y, such as `"site": 0 = "north", 1 = "south"`.
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::optional<double> interval;  ///< The level of the bounds, if the export has any.
  /// For C on a Cortex-M at -Os, the most that it takes besides the C library's routines.
  std::optional<Index> flash_bytes;
  std::optional<Index> stack_bytes;
  /// The most that float32 changed an output on rows drawn from the training range: in standard
  /// deviations of the target, or as a probability.
  std::optional<double> float32_error;

  Json to_json() const;
};

/// The files that export_model writes for `path`: itself, and for C a header beside it.
std::vector<std::filesystem::path> export_files(const std::filesystem::path& path);

/// Writes the whole predictor, with its encoding, scaling and intervals, in the language that the
/// extension names: .c, .onnx, .py (NumPy), .m (MATLAB and Octave) or .txt (the formula). Throws
/// InvalidArgument, before writing anything, for options that do not suit the language or model.
ExportReport export_model(const Predictor& predictor, const std::filesystem::path& path,
                          const ExportOptions& options = {});

}  // namespace widrow
