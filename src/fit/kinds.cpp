// The one list of model kinds. An entry here puts a kind in every front end, in the model file and
// in the conformance suite.
#include "widrow/fit/learner.h"
#include "widrow/fit/net.h"

namespace widrow {

// Each is defined in its kind's folder.
Kind auto_kind();
Kind knn_kind();
Kind rbf_kind();
Kind gp_kind();
Kind svm_kind();
Kind formula_kind();
Kind lvq_kind();
Kind counterprop_kind();
Kind som_kind();
Kind competitive_kind();
Kind kmeans_kind();
Kind mixture_kind();
Kind autoencoder_kind();
Kind rbm_kind();
Kind narx_kind();
Kind esn_kind();
Kind lsm_kind();
Kind lstm_kind();
Kind gru_kind();
Kind rnn_kind();

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> list{
      auto_kind(),
      Kind::of<NetLearner, Committee>("net", "A committee of feed-forward networks"),
      knn_kind(),
      rbf_kind(),
      gp_kind(),
      svm_kind(),
      formula_kind(),
      lvq_kind(),
      counterprop_kind(),
      som_kind(),
      competitive_kind(),
      kmeans_kind(),
      mixture_kind(),
      autoencoder_kind(),
      rbm_kind(),
      narx_kind(),
      esn_kind(),
      lsm_kind(),
      lstm_kind(),
      gru_kind(),
      rnn_kind()};
  return list;
}

const Kind& find_kind(std::string_view name) {
  std::vector<std::string> known;
  for (const Kind& kind : kinds()) known.push_back(kind.name);
  return kinds()[find_name("model", name, known)];
}

}  // namespace widrow
