// The network object's subsref method. It is compiled because an interpreted one would cost several
// times what net(x) itself does on one column.
#include <octave/oct-string.h>
#include <octave/oct.h>
#include <octave/ov-dld-fcn.h>
#include <octave/parse.h>

#include <list>
#include <string>

namespace {

/// The field of `parent` that `name` spells in any case.
octave_value read_property(const octave_value& parent, const std::string& name) {
  const octave_scalar_map fields = parent.scalar_map_value();
  if (fields.isfield(name)) return fields.getfield(name);
  for (auto entry = fields.begin(); entry != fields.end(); ++entry)
    // NOLINTNEXTLINE(bugprone-suspicious-string-compare): Octave's strcmpi is true on a match
    if (octave::string::strcmpi(fields.key(entry), name)) return fields.contents(entry);
  octave::feval("wdr.property_name", ovl(parent, name));  // raises the error
  return {};
}

/// Whether each column of a matrix of inputs gives its outputs by itself.
bool is_static(const octave_value& state) {
  const octave_scalar_map fields = state.scalar_map_value();
  return fields.getfield("numInputs").is_true() && !fields.getfield("numInputDelays").is_true() &&
         !fields.getfield("numLayerDelays").is_true();
}

octave_value_list simulate(const octave_value& net, const octave_value& state,
                           octave_value_list arguments, int nargout) {
  if (nargout <= 1 && arguments.length() == 1 && arguments(0).isnumeric() && is_static(state))
    return octave::feval("__widrow__", ovl("simulate", state, arguments(0)), 1);
  return octave::feval("sim", arguments.prepend(net), std::max(nargout, 1));
}

octave_value_list index_network(const octave_value_list& arguments, int nargout) {
  if (arguments.length() != 2) print_usage();
  const Cell states = arguments(0).map_value().contents("state");
  if (states.numel() != 1) error("network: keep several networks in a cell, not in an array");
  const octave_value& state = states(0);
  const octave_map chain = arguments(1).map_value();
  const Cell types = chain.contents("type");
  const Cell subscripts = chain.contents("subs");

  octave_value_list values = ovl(state);
  for (octave_idx_type i = 0; i < chain.numel(); ++i) {
    if (values.length() != 1)
      error("network: a list of %d values cannot be indexed; take one at a time",
            static_cast<int>(values.length()));
    octave_value value = values(0);
    const std::string type = types.checkelem(i).string_value();
    const octave_value& subscript = subscripts.checkelem(i);
    if (type != "." && type != "()" && type != "{}") error("network: no index is of that type");
    const octave_value_list list =
        subscript.iscell() ? octave_value_list(subscript.cell_value()) : ovl(subscript);
    if (i == 0 && type == "{}")
      error("network: use net.name for a property, or net(X) to simulate");
    if (i == 0 && type == "()") {
      values = simulate(arguments(0), state, list, chain.numel() == 1 ? nargout : 1);
    } else if (type == "." && value.isstruct() && value.numel() == 1) {
      values = ovl(read_property(value, subscript.string_value()));
    } else {
      value = value.subsref(type.substr(0, 1), std::list{list});
      values = value.is_cs_list() ? value.list_value() : ovl(value);
    }
  }
  return values;
}

/// Octave passes over a file in a class's folder unless the function says that it is a method,
/// which one from DEFUN_DLD does not.
class Method final : public octave_dld_function {
 public:
  using octave_dld_function::octave_dld_function;
  bool is_legacy_method(const std::string& /*class_name*/) const override { return true; }
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the name that Octave looks for
extern "C" OCTAVE_EXPORT octave_function* Gsubsref(const octave::dynamic_library& library,
                                                   bool is_relative) {
  octave::check_version(OCTAVE_API_VERSION, "subsref");
  auto* method = new Method(index_network, library, "subsref",
                            "net.name reads a property, in any case; net(X) is sim(net, X).");
  if (is_relative) method->mark_relative();
  return method;
}
