// Makes one table of the variables in a MATLAB file, and says how.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "data/cell.h"
#include "data/formats/formats.h"
#include "data/formats/mat_file.h"
#include "data/labels.h"
#include "widrow/core/error.h"

namespace widrow::data {
namespace {

using Chosen = std::vector<const MatVariable*>;

/// The name in lower case, without the structure that holds it.
std::string own_name(const MatVariable& variable) {
  return label_key(variable.name.substr(variable.name.rfind('.') + 1));
}

bool mentions(const MatVariable& variable, std::initializer_list<std::string_view> words) {
  const std::string name = own_name(variable);
  return std::ranges::any_of(words,
                             [&](auto word) { return name.find(word) != std::string::npos; });
}

/// Whether the name is that letter, as in y, y2, Ytrain or train_y.
bool is_named_by(const MatVariable& variable, char letter) {
  std::string name = own_name(variable);
  for (const std::string_view word : {"training", "train", "test", "val", "data"})
    if (const auto at = name.find(word); at != std::string::npos) name.erase(at, word.size());
  std::erase_if(name, [](char c) { return !is_letter(c); });
  return name == std::string(1, letter);
}

bool has_target_word(const MatVariable& variable) {
  return mentions(variable, {"target", "output", "label", "response"});
}

/// t is a target by the custom of neural networks, but not if it is a clock.
bool may_be_target(const MatVariable& variable) {
  const std::vector<double>& v = variable.numbers;
  bool is_clock = v.size() > 2 && std::min(variable.rows, variable.columns) == 1 && v[1] > v[0];
  for (std::size_t i = 2; is_clock && i < v.size(); ++i)
    is_clock = std::abs((v[i] - v[i - 1]) / (v[1] - v[0]) - 1) < 1e-3;
  return !(is_clock && (is_named_by(variable, 't') || mentions(variable, {"time"})));
}

bool seems_a_target(const MatVariable& variable) {
  return has_target_word(variable) || is_named_by(variable, 'y') ||
         (is_named_by(variable, 't') && may_be_target(variable));
}

std::string with_shape(const MatVariable& variable) {
  if (!variable.unusable.empty()) return fmt::format("'{}' ({})", variable.name, variable.unusable);
  return fmt::format("'{}' ({} x {})", variable.name, variable.rows, variable.columns);
}

std::string list_variables(const Chosen& variables) {
  constexpr std::size_t most_listed = 12;
  std::vector<std::string> items;
  for (const MatVariable* variable : variables)
    if (items.size() < most_listed) items.push_back(with_shape(*variable));
  if (items.size() < variables.size()) items.emplace_back("...");
  return fmt::to_string(fmt::join(items, ", "));
}

Chosen named_variables(const std::vector<MatVariable>& all,
                       const std::vector<std::string>& wanted) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const MatVariable& variable : all) names.push_back(variable.name);
  Chosen chosen;
  for (const std::string& name : wanted) {
    const MatVariable& variable = all[find_name("--variables name", name, names)];
    if (!variable.unusable.empty() || variable.size() == 0)
      throw InvalidArgument(fmt::format(
          "{} is not a matrix of real numbers or labels; save it as one, or use writetable",
          with_shape(variable)));
    if (std::ranges::count(chosen, &variable) == 0) chosen.push_back(&variable);
  }
  return chosen;
}

/// The matrices, without those for testing if there are others for training.
Chosen likely_variables(const Chosen& all) {
  const bool has_training = std::ranges::any_of(
      all, [](auto* v) { return label_key(v->name).find("train") != std::string::npos; });
  Chosen chosen = all;
  std::erase_if(chosen, [&](const MatVariable* variable) {
    const std::string name = label_key(variable->name);
    const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
    return !variable->unusable.empty() || variable->size() < 2 ||
           (has_training && !has("train") && (has("test") || has("val")));
  });
  if (chosen.empty())
    throw InvalidArgument(fmt::format(
        "it holds no matrix of real numbers{}{}; save the data as matrices, or use writetable",
        all.empty() ? "" : ", only ", list_variables(all)));
  return chosen;
}

/// Where the largest variable keeps its samples: along the side that the targets share, or that
/// another list of numbers shares, and otherwise along the longer. Columns win a tie.
SampleAxis sample_axis(const MatVariable& largest, const Chosen& chosen, bool are_named) {
  constexpr Index fewest_samples = 20;  // a shorter list may well describe the inputs
  const Index shorter = std::min(largest.rows, largest.columns);
  const Index longer = std::max(largest.rows, largest.columns);
  const auto is_shared = [&](Index length, bool by_target) {
    return std::ranges::any_of(chosen, [&](const MatVariable* other) {
      if (other == &largest) return false;
      if (!by_target) return std::max(other->rows, other->columns) == length;
      // A short list of texts named labels may name the inputs.
      const bool is_sure = are_named || (seems_a_target(*other) &&
                                         (other->texts.empty() || length >= fewest_samples));
      return is_sure && (other->rows == length || other->columns == length);
    });
  };
  bool is_shorter = shorter > 1 && !is_shared(longer, true) && is_shared(shorter, true);
  if (!is_shorter && !is_shared(longer, true) && shorter >= fewest_samples && shorter < longer &&
      is_shared(shorter, false)) {
    if (is_shared(longer, false))
      throw InvalidArgument(fmt::format(
          "other variables match both the rows and the columns of {}; say which are the samples "
          "with --samples rows or --samples columns",
          with_shape(largest)));
    is_shorter = true;
  }
  if (shorter == longer)  // a square matrix lies as the others do
    for (const MatVariable* other : chosen)
      if (other->rows == longer && other->columns != longer) return SampleAxis::rows;
  return largest.columns == (is_shorter ? shorter : longer) ? SampleAxis::columns
                                                            : SampleAxis::rows;
}

/// By their names, and failing that, the last of two or of those that the user listed.
Chosen target_variables(const Chosen& chosen, bool are_named) {
  Chosen targets;
  const auto gather = [&](auto holds) {
    if (targets.empty())
      for (const MatVariable* variable : chosen)
        if (holds(*variable)) targets.push_back(variable);
  };
  if (are_named) gather([&](auto& v) { return &v == chosen.back(); });
  gather(has_target_word);
  if (std::ranges::none_of(chosen, [](auto* v) { return is_named_by(*v, 'z'); }))
    gather([](auto& v) { return is_named_by(v, 'y'); });
  const auto is_input = [](const MatVariable& v) {
    return mentions(v, {"input"}) || is_named_by(v, 'x');
  };
  // Among many lists, T is more likely a temperature.
  if (chosen.size() == 2 || std::ranges::any_of(chosen, [&](auto* v) { return is_input(*v); }))
    gather([](auto& v) { return is_named_by(v, 't') && may_be_target(v); });
  if (chosen.size() == 2) {
    const bool is_first = is_input(*chosen[0]) == is_input(*chosen[1])
                              ? chosen[0]->size() < chosen[1]->size()
                              : is_input(*chosen[1]);
    gather([&](auto& v) { return &v == chosen[is_first ? 0 : 1] && may_be_target(v); });
  }
  return targets.size() < chosen.size() ? targets : Chosen{};
}

/// A variable seen as samples by features.
struct Oriented {
  const MatVariable& variable;
  bool in_columns;

  Index samples() const { return in_columns ? variable.columns : variable.rows; }
  Index width() const { return in_columns ? variable.rows : variable.columns; }
  template <class T>
  std::vector<T> feature(const std::vector<T>& cells, Index j) const {
    std::vector<T> column(samples());
    for (Index i = 0; i < samples(); ++i)
      column[i] = cells[in_columns ? i * width() + j : j * samples() + i];
    return column;
  }
};

/// Each sample's class from 1, if every sample is a 1 among 0s or is missing; otherwise nothing.
std::vector<double> one_hot_classes(const Oriented& targets) {
  if (targets.width() < 2 || targets.variable.numbers.empty()) return {};
  std::vector<double> classes(targets.samples(), 0);
  for (Index j = 0; j < targets.width(); ++j) {
    const std::vector<double> flags = targets.feature(targets.variable.numbers, j);
    for (Index i = 0; i < targets.samples(); ++i) {
      if (flags[i] == 0) continue;
      if (!std::isnan(flags[i]) && (flags[i] != 1 || classes[i] != 0)) return {};
      classes[i] = flags[i] * (j + 1);
    }
  }
  if (std::ranges::count(classes, 0) > 0 ||
      std::ranges::all_of(classes, [](double c) { return std::isnan(c); }))
    return {};
  return classes;
}

/// Adds the variable's columns, and returns a note on them.
std::string add_variable(const Oriented& view, bool is_target, Grid& grid) {
  const MatVariable& variable = view.variable;
  if (view.width() + std::ssize(grid.fields) > most_columns)
    throw InvalidArgument(
        fmt::format("{} gives more than {} columns, which is the limit; check --samples",
                    with_shape(variable), most_columns));
  const std::string taken =
      fmt::format("{} has a sample in each {}, and gives the {}", with_shape(variable),
                  view.in_columns ? "column" : "row", is_target ? "target" : "column");
  if (auto classes = is_target ? one_hot_classes(view) : std::vector<double>(); !classes.empty()) {
    grid.add_numbers(variable.name, std::move(classes));
    grid.labels.push_back(variable.name);
    grid.targets.push_back(variable.name);
    return fmt::format("{} '{}': it is one-hot, so it is read as the classes 1 to {}", taken,
                       variable.name, view.width());
  }
  for (Index j = 0; j < view.width(); ++j) {
    const std::string name = numbered(variable.name, j, view.width());
    if (variable.texts.empty())
      grid.add_numbers(name, view.feature(variable.numbers, j));
    else
      grid.add_texts(name, view.feature(variable.texts, j));
    if (is_target) grid.targets.push_back(name);
  }
  if (view.width() == 1) return fmt::format("{} '{}'", taken, variable.name);
  return fmt::format("{}s '{}' to '{}'", taken, numbered(variable.name, 0, view.width()),
                     grid.names->back());
}

}  // namespace

Grid read_mat(std::string_view bytes, const ReadOptions& options, Notes& notes) {
  const std::vector<MatVariable> variables = read_mat_variables(bytes, options.variables);
  Chosen all;
  for (const MatVariable& variable : variables) all.push_back(&variable);
  const bool are_named = !options.variables.empty();
  Chosen chosen = are_named ? named_variables(variables, options.variables) : likely_variables(all);

  const MatVariable& largest = **std::ranges::max_element(chosen, {}, &MatVariable::size);
  const bool in_columns =
      (options.samples ? *options.samples : sample_axis(largest, chosen, are_named)) ==
      SampleAxis::columns;
  const Index samples = Oriented{largest, in_columns}.samples();
  std::erase_if(chosen, [&](const MatVariable* variable) {
    if (variable->rows == samples || variable->columns == samples) return false;
    if (!are_named) return true;
    throw InvalidArgument(
        fmt::format("{} does not have the {} samples of {}; correct --variables or --samples",
                    with_shape(*variable), samples, with_shape(largest)));
  });

  const Chosen targets = target_variables(chosen, are_named);
  const auto is_target = [&](const MatVariable* variable) {
    return std::ranges::count(targets, variable) > 0;
  };
  std::ranges::stable_partition(chosen, std::not_fn(is_target));
  Grid grid;
  for (const MatVariable* variable : chosen) {
    const Oriented view{
        *variable, variable->rows == variable->columns ? in_columns : variable->columns == samples};
    notes.push_back(add_variable(view, is_target(variable), grid));
  }
  // A cell array of texts and numbers, as readcell gives, is a sheet with its header.
  if (chosen.size() == 1 && !largest.texts.empty() && grid.fields.size() > 1) {
    grid.names.reset();
    notes.back() = fmt::format("{} is read as a sheet", with_shape(largest));
  }
  std::erase_if(all, [&](auto* variable) { return std::ranges::count(chosen, variable) > 0; });
  if (!are_named && !all.empty())
    notes.push_back(
        fmt::format("left out {}; --variables chooses what to read", list_variables(all)));
  return grid;
}

}  // namespace widrow::data
