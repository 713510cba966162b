#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace widrow {

/// This release, as "major.minor.patch".
std::string_view version();

/// The bytes of a file or pipe. Throws InvalidArgument if it cannot be read.
std::string read_file(const std::filesystem::path& path);
std::string read_standard_input();

/// Replaces the file atomically: after a crash or a full disk it is the old one or the new one.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws InvalidArgument if replace_file could not create `path`. Call it before long work.
void check_writable(const std::filesystem::path& path);

/// The bytes of memory that this process may use: the machine's, or its container's limit.
double memory_limit();

/// A hint, for memory that is about to be filled: mapping it at once saves a fault for each page.
void prepare_to_fill(void* memory, std::size_t bytes);

/// Has `before` called just before each fork of this process, and `in_child` in each new child.
/// False on a system that does not fork.
bool on_fork(void (*before)(), void (*in_child)());

bool standard_output_is_terminal();

/// The width in characters of the terminal on standard error, or 0 if that is not a terminal.
int terminal_width();

}  // namespace widrow
