#pragma once

#include <string>

#include "cli/command.h"
#include "cli/data_file.h"
#include "widrow/fit/predictor.h"

namespace widrow::cli {

/// A command that applies a model to the rows of a data file.
class ModelCommand : public Command {
 public:
  void run(const Invocation& invocation) final;

 protected:
  /// Adds MODEL, DATA and the options that all such commands have to the command's `own`.
  Syntax shared_syntax(OptionList own, Words examples);
  /// Called before any file is read.
  virtual void check() const {}
  virtual Spelling spelling() const { return Spelling::dropped; }
  /// The table's notes include those on its inputs.
  virtual void apply(const Predictor& predictor, Table table, RawInputs inputs) const = 0;

  const std::string& model_path() const { return model_; }
  const std::string& data_path() const { return data_; }
  bool wants_json() const { return json_; }

 private:
  std::string model_;
  std::string data_;
  bool json_ = false;
  int threads_ = 0;
  ReadOptions reading_;
};

}  // namespace widrow::cli
