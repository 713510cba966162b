#pragma once

#include <map>
#include <set>

#include "export/listing.h"

namespace widrow::exporting {

/// What stands before the functions of a C file. Its text has $ and REAL, as the routines' has.
struct CPreamble {
  bool float32 = false;
  std::vector<std::string> routines;
  std::string tables;
  std::set<std::string> table_names;

  /// Returns the table's full name. Only the first table of a name is kept.
  std::string add_table(const std::string& name, const char* type,
                        const std::vector<std::string>& items);
  std::string add_numbers(const std::string& name, const double* first, Index count);
};

/// The statements of one C function. Every value lives in one array, t, in a place that is used
/// again once the value has been read for the last time.
class CBody {
 public:
  CBody(const Program& program, const std::vector<Value>& results, CPreamble& preamble);

  /// The declarations of t and of the loop counter.
  std::string locals() const;
  Index scratch_size() const { return scratch_size_; }

  /// The statements after those already taken, up to the one that computes `last`.
  std::string take_until(Value last);
  std::string copy(Value value, std::string_view array) const;
  /// Element `index`, which is a C expression.
  std::string element(Value value, const std::string& index) const;

 private:
  void place_values(const std::vector<Value>& results);
  std::string address(Value value) const;
  std::string statement(Value value);
  std::string call(Value value);
  std::string gather(Value value);

  const Program& program_;
  CPreamble& preamble_;
  Listing listing_;
  std::map<Value, Index> places_;
  /// Where each state lies in state->memory. It is read there, unless it is a result, which must
  /// outlast the writing of the next state.
  std::map<Value, Index> remembered_;
  Index scratch_size_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace widrow::exporting
