#include "cli/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "cli/command.h"
#include "cli/help.h"
#include "cli/output.h"
#include "cli/signals.h"
#include "cli/text.h"
#include "widrow/core/error.h"
#include "widrow/core/system.h"

namespace widrow::cli {
namespace {

const CommandEntry& find_command(const std::string& name) {
  Words known;
  for (const CommandEntry& entry : commands()) known.push_back(entry.name);
  return commands()[find_name("command", name, known)];
}

std::string help_on(const Words& topic) {
  if (topic.empty()) return program_help();
  return topic[0] == "options" ? options_reference() : command_help(find_command(topic[0]));
}

void dispatch(const std::string& program, Words words) {
  if (words.empty()) {
    print_aside(program_help());
    throw InvalidArgument("give a command, as in: widrow fit data.csv");
  }
  const std::string first = words.front();
  words.erase(words.begin());
  if (first == "--version") return print(fmt::format("widrow {}\n", version()));
  if (first == "--help" || first == "-h" || first == "help") return print(help_on(words));
  if (first.starts_with('-'))
    throw InvalidArgument(
        fmt::format("a command must come before '{}'; 'widrow --help' lists them", first));

  const CommandEntry& entry = find_command(first);
  const auto asks_for_help = [](const std::string& word) {
    return word == "--help" || word == "-h";
  };
  if (std::any_of(words.begin(), std::ranges::find(words, "--"), asks_for_help))
    return print(command_help(entry));
  const auto command = entry.make();
  command->run({program, parse(entry.name, command->syntax(), command->expand(std::move(words)))});
}

int fail(std::string_view message, int status) {
  print_aside("widrow: " + printable(message) + '\n');
  return status;
}

}  // namespace

int run(int argc, char** argv) {
  const SignalHandlers handlers;
  try {
    dispatch(argc > 0 ? argv[0] : "widrow", Words(argv + std::min(argc, 1), argv + argc));
  } catch (const ReaderLeft&) {
    return stop_requested() ? interrupted_status : 0;
  } catch (const Interrupted& error) {
    return fail(fmt::format("{}, so no model file was written", error.what()), interrupted_status);
  } catch (const InvalidArgument& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; use fewer rows or columns, or a smaller model", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
  return stop_requested() ? interrupted_status : 0;
}

}  // namespace widrow::cli
