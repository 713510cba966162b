#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>

#include "cli/model_command.h"
#include "cli/output.h"
#include "cli/text.h"
#include "widrow/data/write.h"

namespace widrow::cli {
namespace {

/// The new columns keep their fixed names, and nothing in the file is lost. Earlier bounds step
/// aside with their prediction even if there are no new ones, lest they be taken for its.
void rename_earlier_results(Table& table, const Table& added, const Encoding& encoding) {
  Words taken;
  for (const Column& column : added.columns) taken.push_back(column.name);
  for (const Variable& target : encoding.targets)
    if (table.find(target.name + "_predicted"))
      taken.insert(taken.end(), {target.name + "_lower", target.name + "_upper"});
  for (Column& column : table.columns) {
    if (std::ranges::count(taken, column.name) == 0) continue;
    std::string name = column.name + "_old";
    for (int number = 2; table.find(name) || added.find(name); ++number)
      name = fmt::format("{}_old{}", column.name, number);
    table.notes.push_back(fmt::format("the file's own '{}' is renamed '{}'", column.name, name));
    column.name = name;
  }
}

std::string json_cell(const Column& column, Index row) {
  if (std::isnan(column.values[row])) return "null";
  return column.type == ColumnType::number ? column.text(row) : json_text(column.text(row));
}

/// A row at a time, since a tree of all rows would take many times the table's memory.
void write_json_rows(std::ostream& out, const Table& table) {
  table.check();
  Words keys;
  for (const Column& column : table.columns)
    keys.push_back((keys.empty() ? "" : ", ") + json_text(column.name) + ": ");
  out << fmt::format("{{\n  \"rows\": {},\n  \"notes\": {},\n  \"predictions\": [", table.rows(),
                     json_text(table.notes));
  for (Index row = 0; row < table.rows() && out; ++row) {
    std::string line = row == 0 ? "\n    {" : ",\n    {";
    for (std::size_t j = 0; j < keys.size(); ++j)
      line += keys[j] + json_cell(table.columns[j], row);
    out << line << '}';
  }
  out << "\n  ]\n}\n";
}

class PredictCommand final : public ModelCommand {
 public:
  Syntax syntax() override {
    OptionList own;
    own.add("interval", interval_, "Add bounds that hold this share of new rows, such as 0.9",
            {0, 1});
    own.add("output", output_, "The file to write, instead of standard output");
    return shared_syntax(own,
                         {"widrow predict model.widrow new-rows.csv",
                          "widrow predict model.widrow new-rows.csv --interval 0.9 -o out.csv"});
  }

 private:
  void check() const override {
    if (!output_.empty() && output_ != "-")
      check_output(output_, {{model_path(), "model"}, {data_path(), "data file"}});
  }

  Spelling spelling() const override { return wants_json() ? Spelling::dropped : Spelling::kept; }

  void apply(const Predictor& predictor, Table table, RawInputs inputs) const override {
    Table added = predictor.prediction_columns(inputs.values, interval_);
    added.columns.push_back(std::move(inputs.outside));
    rename_earlier_results(table, added, predictor.encoding());
    for (Column& column : added.columns) table.columns.push_back(std::move(column));
    print_aside(bullets(table.notes));
    write_result(output_, [&](std::ostream& out) {
      (wants_json() ? write_json_rows : write_csv)(out, table);
    });
  }

  std::optional<double> interval_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_predict() { return std::make_unique<PredictCommand>(); }

}  // namespace widrow::cli
