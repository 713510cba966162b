// For read.py: reads a table, and prints the time that it took and the mean of the last column.
#include <fmt/format.h>

#include <chrono>
#include <numeric>

#include "widrow/data/read.h"

int main(int count, char** arguments) try {
  if (count != 2) throw std::invalid_argument("usage: read_once FILE");
  const auto start = std::chrono::steady_clock::now();
  const widrow::Table table = widrow::read_table(arguments[1]);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  const std::vector<double>& values = table.columns.back().values;
  fmt::print(R"({{"seconds": {}, "rows": {}, "mean": {}}})", time.count(), table.rows(),
             std::reduce(values.begin(), values.end()) / table.rows());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
