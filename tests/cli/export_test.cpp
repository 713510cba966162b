#include "program.h"

namespace widrow::test {

TEST_F(Cli, ExportsAndListsTheInputsInOrder) {
  fit_model();
  const std::string summary = output("widrow export m.widrow -o pump.c --name pump --float32");
  EXPECT_THAT(summary, HasSubstr("Wrote pump.c and pump.h"));
  EXPECT_THAT(summary, HasSubstr("in order:\n- \"run\": not used"));
  EXPECT_THAT(summary, HasSubstr("bytes of flash"));
  EXPECT_THAT(read("pump.h"), HasSubstr("void pump_predict(const float *x, float *y);"));
  EXPECT_EQ(json("widrow export m.widrow -o m.onnx --interval 0.8")["interval"], 0.8);

  expect_refusal("widrow export m.widrow", "-o model.c");
  expect_refusal("widrow export m.widrow -o m.widrow", "end it in .c");
  expect_refusal("cp m.widrow m.txt && widrow export m.txt -o m.txt", "overwrite the model");
  expect_refusal("widrow fit data.csv --max-bytes 500", "--max-bytes is 500, but the smallest");
}

TEST_F(Cli, ReadsAFannNetworkAsAModel) {
  write("m.net",
        "FANN_FLO_2.1\nnum_layers=2\nnetwork_type=0\nlayer_sizes=3 2\n"
        "neurons (num_inputs, activation_function, activation_steepness)="
        "(0, 0, 0) (0, 0, 0) (0, 0, 0) (3, 0, 0.5) (0, 0, 0.5)\n"
        "connections (connected_to_neuron, weight)=(0, 2) (1, 4) (2, 6)\n");
  write("rows.csv", "1,2\n3,4\n");
  EXPECT_THAT(csv("widrow predict m.net rows.csv").at("column3_predicted").values,
              testing::Pointwise(testing::DoubleNear(1e-12), {8.0, 14.0}));
  EXPECT_THAT(output("widrow describe m.net"), HasSubstr("Imported from FANN"));
}

}  // namespace widrow::test
