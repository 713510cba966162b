#pragma once

#include <nlohmann/json.hpp>

#include "convert.h"
#include "widrow/core/archive.h"
#include "widrow/core/system.h"
#include "widrow/core/threads.h"

namespace widrow::python {

/// Binds a class that saves, loads and pickles as a .widrow file whose content has this name.
template <class Value>
nb::class_<Value> bind_archived(nb::module_& module, const char* name, const std::string& content) {
  const auto unpack = [content](std::string_view bytes, const std::string& source) {
    std::optional<Value> value;
    unpack_archive(bytes, content, source,
                   [&](const Json& tree) { value = Value::from_json(tree); });
    return std::move(*value);
  };
  nb::class_<Value> bound(module, name);
  bound
      .def(
          "save",
          [content](const Value& self, const std::filesystem::path& path) {
            replace_file(path, pack_archive(content, self.to_json()));
          },
          "path"_a)
      .def_static(
          "load",
          [unpack](const std::filesystem::path& path) {
            return unpack(read_file(path), '\'' + path.string() + '\'');
          },
          "path"_a)
      .def("__getstate__",
           [content](const Value& self) {
             const std::string bytes = pack_archive(content, self.to_json());
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("__setstate__", [unpack](Value& self, const nb::bytes& bytes) {
        new (&self) Value(unpack({bytes.c_str(), bytes.size()}, "the pickle"));
      });
  return bound;
}

/// Runs `work` on so many threads, without the GIL.
template <class Work>
auto released(int threads, const Work& work) {
  std::optional<decltype(work())> result;
  without_gil([&] { with_threads(threads, [&] { result = work(); }); });
  return std::move(*result);
}

}  // namespace widrow::python
