// The one list of model kinds. An entry here puts a kind in every front end, in the model file and
// in the conformance suite.
#include "widrow/fit/learner.h"
#include "widrow/fit/net.h"

namespace widrow {

// Each is defined in its kind's folder, and is listed if that folder is there.
[[gnu::weak]] Kind auto_kind();
[[gnu::weak]] Kind knn_kind();
[[gnu::weak]] Kind rbf_kind();
[[gnu::weak]] Kind gp_kind();
[[gnu::weak]] Kind svm_kind();
[[gnu::weak]] Kind formula_kind();
[[gnu::weak]] Kind lvq_kind();
[[gnu::weak]] Kind counterprop_kind();
[[gnu::weak]] Kind som_kind();
[[gnu::weak]] Kind competitive_kind();
[[gnu::weak]] Kind kmeans_kind();
[[gnu::weak]] Kind mixture_kind();
[[gnu::weak]] Kind autoencoder_kind();
[[gnu::weak]] Kind rbm_kind();
[[gnu::weak]] Kind narx_kind();
[[gnu::weak]] Kind esn_kind();
[[gnu::weak]] Kind lsm_kind();
[[gnu::weak]] Kind lstm_kind();
[[gnu::weak]] Kind gru_kind();
[[gnu::weak]] Kind rnn_kind();

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> list = [] {
    std::vector<Kind> all(
        2, Kind::of<NetLearner, Committee>("net", "A committee of feed-forward networks"));
    all[0] = auto_kind
                 ? auto_kind()
                 : Kind{"auto", "Chooses among the kinds below", all[1].make_learner, nullptr};
    for (const auto entry :
         {knn_kind, rbf_kind, gp_kind, svm_kind, formula_kind, lvq_kind, counterprop_kind, som_kind,
          competitive_kind, kmeans_kind, mixture_kind, autoencoder_kind, rbm_kind, narx_kind,
          esn_kind, lsm_kind, lstm_kind, gru_kind, rnn_kind})
      if (entry) all.push_back(entry());
    return all;
  }();
  return list;
}

const Kind& find_kind(std::string_view name) {
  std::vector<std::string> known;
  for (const Kind& kind : kinds()) known.push_back(kind.name);
  return kinds()[find_name("model", name, known)];
}

}  // namespace widrow
