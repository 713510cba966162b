#include "widrow/export/export.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/files.h"
#include "cli/output.h"
#include "cli/signals.h"
#include "cli/text.h"
#include "widrow/core/error.h"

namespace widrow::cli {
namespace {

std::string export_summary(const ExportReport& report) {
  Words files;
  for (const auto& file : report.files) files.push_back(printable(file.string()));
  std::string text = fmt::format("Wrote {}.\n", fmt::join(files, " and "));
  text += "\nInputs, in order:\n" + bullets(report.inputs);
  text += "Outputs, in order:\n" + bullets(report.outputs) + '\n';
  if (report.interval)
    text += fmt::format("Its intervals hold {:g}% of new rows.\n", 100 * *report.interval);
  if (report.float32_error)
    text += fmt::format("On trial rows, float32 moved no output by over {:.1g} of its spread.\n",
                        *report.float32_error);
  if (report.flash_bytes && report.stack_bytes)
    text += fmt::format(
        "On a Cortex-M at -Os it takes at most {} bytes of flash and {} bytes of stack, besides "
        "the C library's arithmetic.\n",
        *report.flash_bytes, *report.stack_bytes);
  return text;
}

class ExportCommand final : public Command {
 public:
  Syntax syntax() override {
    OptionList own;
    own.add("output", output_,
            "The file to write: .c (with a .h beside it), .onnx, .py (NumPy), .m (MATLAB) or .txt "
            "(the formula)");
    options_.declare(own);
    own.add("json", json_, "Print one JSON object");
    return {{model_operand(model_)},
            {{"Options", own}},
            {"widrow export model.widrow -o model.onnx",
             "widrow export model.widrow -o pump.c --name pump --float32"}};
  }

  void run(const Invocation& /*invocation*/) override {
    if (output_.empty())
      throw InvalidArgument("say where to write it, as in -o model.c (or .onnx, .py, .m, .txt)");
    for (const auto& file : export_files(output_)) check_output(file.string(), {{model_, "model"}});
    const Predictor predictor = Predictor::load(model_);
    const FinishFirst leaves_no_draft;
    const ExportReport report = export_model(predictor, output_, options_);
    if (json_) return print_json(report.to_json());
    print(export_summary(report));
  }

 private:
  std::string model_;
  std::string output_;
  ExportOptions options_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_export() { return std::make_unique<ExportCommand>(); }

}  // namespace widrow::cli
