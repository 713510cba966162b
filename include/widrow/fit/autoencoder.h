// The kind "autoencoder": a network that learns to reproduce its input through a short code.
#pragma once

#include <optional>
#include <vector>

#include "widrow/fit/committee.h"
#include "widrow/fit/structure.h"

namespace widrow {

/// Whatever is left unset is chosen from the data. See declare() for each field's meaning.
struct AutoencoderOptions {
  std::optional<Index> code;
  std::optional<std::vector<Index>> hidden;
  Transfer transfer = Transfer::silu;
  std::optional<Transfer> code_transfer;
  double noise = 0;
  double masking = 0;
  double sparsity = 0;
  std::optional<Trainer> trainer;
  std::optional<int> max_epochs;
  std::optional<double> weight_decay;
  std::optional<double> learning_rate;
  std::optional<int> batch_size;

  void declare(OptionList& list);
};

class AutoencoderFitter final : public StructureFitter {
 public:
  explicit AutoencoderFitter(AutoencoderOptions options = {}) : options_(std::move(options)) {}

  void declare(OptionList& list) override;
  std::unique_ptr<Fitter> copy() const override {
    return std::make_unique<AutoencoderFitter>(*this);
  }
  bool sees_gaps() const override { return true; }
  Learnt learn(const StructureProblem& problem, const Job& job) const override;

 private:
  AutoencoderOptions options_;
};

/// Its outputs are the code, the reconstruction, and the anomaly score: the mean over the known
/// features of the reconstruction's squared error. A gap is filled from the reconstruction.
class Autoencoder final : public StructureModel {
 public:
  /// Throws InvalidArgument unless each takes what the other gives.
  Autoencoder(const Network& encoder, const Network& decoder);

  const Network& encoder() const { return encoder_.members()[0]; }
  const Network& decoder() const { return decoder_.members()[0]; }
  Index code_size() const { return encoder_.output_count(); }
  /// From features to codes, and back.
  Matrix transform(const MatrixView& x) const { return encoder_.predict(x); }
  Matrix inverse_transform(const MatrixView& codes) const { return decoder_.predict(codes); }

  std::string kind() const override { return "autoencoder"; }
  std::string summary() const override;
  Index input_count() const override { return encoder_.input_count(); }
  Index output_count() const override { return code_size() + input_count() + 1; }
  Matrix predict(MatrixView x) const override;
  Program::Value add_steps(Program& program, Program::Value x) const override;

  std::vector<OutputColumn> columns(const Encoding& encoding) const override;
  std::vector<Measure> measures(const EncodedRows& rows, MatrixView outputs) const override;
  std::vector<ReportSection> sections(const EncodedRows& rows, MatrixView outputs) const override;
  std::vector<Figure> figures(const FigureNames& names) const override;

  Json to_json() const override;
  static Autoencoder from_json(const Json& tree);

 private:
  std::vector<std::string> code_names() const;

  Committee encoder_;
  Committee decoder_;
};

}  // namespace widrow
