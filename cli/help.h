#pragma once

#include <string>

#include "cli/command.h"

namespace widrow::cli {

std::string program_help();
std::string command_help(const CommandEntry& entry);
/// Every command's options in Markdown: the text of docs/options.md.
std::string options_reference();

}  // namespace widrow::cli
