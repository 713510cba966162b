#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <random>
#include <string>

#include "widrow/core/error.h"
#include "widrow/core/matrix.h"
#include "widrow/core/random.h"

namespace widrow::test {

/// Matches a callable that throws InvalidArgument with `part` in its message.
inline auto refuses(const std::string& part) {
  return testing::ThrowsMessage<InvalidArgument>(testing::HasSubstr(part));
}

/// Uniform on [-1, 1).
inline Matrix random_matrix(Index rows, Index columns, Random& random) {
  Matrix values(rows, columns);
  for (Index i = 0; i < values.size(); ++i) values.data()[i] = random.uniform(-1, 1);
  return values;
}

/// The largest difference between two matrices' entries. NaN if either holds one.
inline double gap(MatrixView a, MatrixView b) {
  if (a.rows() != b.rows() || a.cols() != b.cols()) return infinity;
  return a.size() == 0 ? 0 : (a - b).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

/// A file in the benchmark data beside the checkout. A test that needs it skips if it is absent.
inline std::filesystem::path shared_data(const std::string& name) {
  return std::filesystem::path(WIDROW_SOURCE_DIR) / ".." / "shared" / "data" / name;
}

/// An empty folder that is removed with its contents.
class TemporaryFolder {
 public:
  TemporaryFolder() { std::filesystem::create_directory(path_); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                ("widrow-test-" + std::to_string(std::random_device()()));
};

}  // namespace widrow::test
