// The one list of model kinds. An entry here puts a kind in every front end, in the model file and
// in the conformance suite.
#include "widrow/fit/learner.h"
#include "widrow/fit/net.h"

namespace widrow {
namespace {

template <class KindLearner>
std::unique_ptr<Learner> make_learner() {
  return std::make_unique<KindLearner>();
}

template <class KindModel>
std::shared_ptr<const Model> load_model(const Json& tree) {
  return std::make_shared<const KindModel>(KindModel::from_json(tree));
}

}  // namespace

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> list{
      {"auto", "Chooses among the kinds below", make_learner<NetLearner>, nullptr},
      {"net", "A committee of feed-forward networks", make_learner<NetLearner>,
       load_model<Committee>},
  };
  return list;
}

const Kind& find_kind(std::string_view name) {
  std::vector<std::string> known;
  for (const Kind& kind : kinds()) known.push_back(kind.name);
  return kinds()[find_name("model", name, known)];
}

}  // namespace widrow
