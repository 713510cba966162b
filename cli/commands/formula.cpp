#include "cli/command.h"

namespace widrow::cli {

std::unique_ptr<Command> make_fit_of(std::string kind, Words examples);

std::unique_ptr<Command> make_formula() {
  return make_fit_of("formula",
                     {"widrow formula data.csv --target period",
                      "widrow formula data.csv --functions add,multiply,divide --parsimony 3",
                      "widrow formula data.csv --evolve network -o model.widrow"});
}

}  // namespace widrow::cli
