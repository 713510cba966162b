// Networks that libfann makes and saves, against its own outputs.
#include <doublefann.h>

#include <regex>

#include "export/workbench.h"
#include "widrow/fit/predictor.h"

namespace widrow::test {
namespace {

class Fann : public Workbench {
 protected:
  using Net = std::unique_ptr<fann, decltype(&fann_destroy)>;

  Net with_weights(fann* made, double size = 1) {
    for (unsigned k = 0; k < made->total_connections; ++k)
      made->weights[k] = random.uniform(-size, size);
    return {made, fann_destroy};
  }

  Predictor imported(const Net& net) const {
    fann_save(net.get(), (folder / "m.net").c_str());
    return Predictor::load(folder / "m.net");
  }

  /// Both read the same file, in which the scaling has only six decimals.
  double difference(const Net& saved, double input_size = 3) {
    const Predictor predictor = imported(saved);
    const Net net(fann_create_from_file((folder / "m.net").c_str()), fann_destroy);
    const Matrix x = input_size * random_matrix(200, net->num_input, random);
    Matrix y(x.rows(), net->num_output);
    for (Index row = 0; row < x.rows(); ++row) {
      Vector input = x.row(row);
      if (net->scale_mean_in) fann_scale_input(net.get(), input.data());
      std::copy_n(fann_run(net.get(), input.data()), y.cols(), y.row(row).data());
      if (net->scale_mean_in) fann_descale_output(net.get(), y.row(row).data());
    }
    return gap(Predictor::from_bytes(predictor.to_bytes()).predict(x), y);
  }

  const std::vector<fann_activationfunc_enum> activations{FANN_LINEAR,
                                                          FANN_THRESHOLD,
                                                          FANN_THRESHOLD_SYMMETRIC,
                                                          FANN_SIGMOID,
                                                          FANN_SIGMOID_STEPWISE,
                                                          FANN_SIGMOID_SYMMETRIC,
                                                          FANN_SIGMOID_SYMMETRIC_STEPWISE,
                                                          FANN_GAUSSIAN,
                                                          FANN_GAUSSIAN_SYMMETRIC,
                                                          FANN_ELLIOT,
                                                          FANN_ELLIOT_SYMMETRIC,
                                                          FANN_LINEAR_PIECE,
                                                          FANN_LINEAR_PIECE_SYMMETRIC};
  Random random{1};
};

TEST_F(Fann, EveryActivationMatchesAtAnySteepness) {
  for (const auto activation : activations) {
    for (const double steepness : {0.5, 60.0}) {
      const Net net = with_weights(fann_create_standard(3, 4, 6, 2));
      fann_set_activation_function_hidden(net.get(), activation);
      fann_set_activation_function_output(net.get(), activation);
      fann_set_activation_steepness_hidden(net.get(), steepness);
      // FANN's stepwise corners are rounded to float.
      const bool stepwise =
          activation == FANN_SIGMOID_STEPWISE || activation == FANN_SIGMOID_SYMMETRIC_STEPWISE;
      for (const double size : {3.0, 1000.0})
        EXPECT_LT(difference(net, size), stepwise ? 1e-6 : 1e-10)
            << activation << " at " << steepness;
    }
  }
}

TEST_F(Fann, SparseAndShortcutNetworksOfMixedNeuronsMatch) {
  for (int trial = 0; trial < 12; ++trial) {
    const Net net = with_weights(trial % 2 == 0 ? fann_create_sparse(0.5, 4, 5, 7, 4, 3)
                                                : fann_create_shortcut(4, 5, 7, 4, 3));
    for (int layer = 1; layer < 4; ++layer) {
      for (int neuron = 0; neuron < 3; ++neuron) {
        fann_set_activation_function(net.get(), activations[random.below(std::ssize(activations))],
                                     layer, neuron);
        fann_set_activation_steepness(net.get(), random.uniform(0.1, 1), layer, neuron);
      }
    }
    EXPECT_LT(difference(net), 1e-6);
  }
}

TEST_F(Fann, TheFilesScalingIsPartOfTheModel) {
  const Net net = with_weights(fann_create_standard(3, 3, 5, 2));
  fann_set_activation_function_hidden(net.get(), FANN_SIGMOID_SYMMETRIC);
  fann_set_activation_function_output(net.get(), FANN_LINEAR);
  fann_train_data* data = fann_create_train(20, 3, 2);
  for (int row = 0; row < 20; ++row) {
    for (int j = 0; j < 3; ++j) data->input[row][j] = random.uniform(-1, 5 + j);
    for (int j = 0; j < 2; ++j) data->output[row][j] = random.uniform(10, 20);
  }
  fann_set_scaling_params(net.get(), data, -0.5, 1, 0.1, 0.8);
  fann_destroy_train(data);
  EXPECT_LT(difference(net), 1e-5);  // FANN holds the scaling as floats
  EXPECT_EQ(imported(net).model().summary(), "network 3-5-2");
}

TEST_F(Fann, ReadsWindowsLineEndsAndDecimalCommas) {
  const std::string clean = imported(with_weights(fann_create_standard(3, 2, 3, 1))).to_bytes();
  std::string text = std::regex_replace(read("m.net"), std::regex("\n"), "\r\n");
  std::replace(text.begin() + text.find('\n'), text.end(), '.', ',');
  EXPECT_TRUE(Predictor::from_bytes(text).to_bytes() == clean);
}

TEST_F(Fann, RefusesWhatItCannotMatch) {
  const Net net = with_weights(fann_create_standard(3, 2, 3, 1));
  imported(net);
  const std::string text = read("m.net");
  for (std::size_t length = 6; length < text.rfind(')'); length += 7)
    EXPECT_THAT([&] { Predictor::from_bytes(text.substr(0, length)); }, refuses("a FANN network"));
  EXPECT_THAT(
      [&] {
        Predictor::from_bytes(std::regex_replace(text, std::regex("weight.=.0"), "weight)=(8"));
      },
      refuses("source is 8"));

  fann_save_to_fixed(net.get(), (folder / "fixed.net").c_str());
  EXPECT_THAT([&] { Predictor::load(folder / "fixed.net"); }, refuses("fixed point"));
  fann_set_activation_function_hidden(net.get(), FANN_SIN);
  EXPECT_THAT([&] { imported(net); }, refuses("a sine or cosine"));
}

}  // namespace
}  // namespace widrow::test
