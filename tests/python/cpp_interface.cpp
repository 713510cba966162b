// The C++ user in test_interfaces.py. Usage: cpp_interface fit|predict MODEL DATA
#include <exception>
#include <iostream>
#include <string_view>

#include "widrow/data/write.h"
#include "widrow/fit/fit.h"

int main(int argc, char** argv) {
  using namespace widrow;
  if (argc != 4) return 2;
  try {
    const Table table = read_table(argv[3]);
    if (std::string_view(argv[1]) == "fit") {
      fit(table, {.effort = Effort::quick}).predictor.save(argv[2]);
    } else {
      const Predictor predictor = Predictor::load(argv[2]);
      const RawInputs inputs = read_inputs(predictor.encoding(), table);
      write_csv(std::cout, predictor.prediction_columns(inputs.values));
    }
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
