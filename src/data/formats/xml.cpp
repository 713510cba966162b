#include "data/formats/xml.h"

#include <expat.h>

#include <exception>
#include <memory>

#include "data/formats/binary.h"
#include "widrow/data/read.h"

namespace widrow::data {
namespace {

std::string_view local_name(std::string_view name) { return name.substr(name.rfind(':') + 1); }

struct XmlState {
  const XmlHandlers& handlers;
  XML_Parser parser;
  std::string text;
  XML_Index last_tag = 0;  ///< Its offset.
  std::exception_ptr error;
};

/// Exceptions must not pass through the C library.
template <class Work>
void guarded(void* data, Work work) {
  XmlState& state = *static_cast<XmlState*>(data);
  if (state.error) return;
  try {
    work(state);
  } catch (...) {
    state.error = std::current_exception();
    XML_StopParser(state.parser, XML_FALSE);
  }
}

void on_open(void* data, const char* name, const char** attributes) {
  guarded(data, [&](XmlState& state) {
    state.text.clear();
    state.last_tag = XML_GetCurrentByteIndex(state.parser);
    state.handlers.open({local_name(name), attributes});
  });
}

void on_close(void* data, const char* name) {
  guarded(data, [&](XmlState& state) {
    if (state.handlers.close) state.handlers.close(local_name(name), state.text);
    state.text.clear();
  });
}

void on_text(void* data, const char* text, int size) {
  guarded(data, [&](XmlState& state) { state.text.append(text, size); });
}

/// A workbook has no document type, whose entities could multiply its size.
void on_document_type(void* data, const char*, const char*, const char*, int) {
  guarded(data, [](XmlState&) { require_intact(false); });
}

}  // namespace

std::string_view XmlTag::operator[](std::string_view attribute) const {
  for (const char** at = attributes; *at != nullptr; at += 2)
    if (local_name(at[0]) == attribute) return at[1];
  return {};
}

void parse_xml(ZipReader& zip, const std::string& member, const XmlHandlers& handlers) {
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr),
                                                                       XML_ParserFree);
  if (!parser) throw std::bad_alloc();
  XmlState state{handlers, parser.get()};
  XML_SetUserData(parser.get(), &state);
  XML_SetElementHandler(parser.get(), on_open, on_close);
  XML_SetCharacterDataHandler(parser.get(), on_text);
  XML_SetStartDoctypeDeclHandler(parser.get(), on_document_type);
  Index fed = 0;
  const auto feed = [&](std::string_view piece) {  // an empty piece is the end
    const auto status =
        XML_Parse(parser.get(), piece.data(), static_cast<int>(piece.size()), piece.empty());
    if (state.error) std::rethrow_exception(state.error);
    fed += std::ssize(piece);
    require_intact(status == XML_STATUS_OK && fed - state.last_tag < most_row_bytes);
  };
  zip.read(member, feed);
  feed({});
}

}  // namespace widrow::data
