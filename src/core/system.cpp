// Every call that is particular to an operating system is in this file.
#include "widrow/core/system.h"

#ifdef _WIN32
#define NOMINMAX
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <memory>
#include <random>
#include <system_error>

#include "widrow/core/error.h"

namespace widrow {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::string last_error() { return std::generic_category().message(errno); }

#ifdef _WIN32
File open_file(const fs::path& path, const char* mode) {
  return File(_wfopen(path.c_str(), fs::path(mode).c_str()));
}
bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
#else
File open_file(const fs::path& path, const char* mode) {
  return File(std::fopen(path.c_str(), mode));
}
bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }
#endif

bool read_all(std::FILE* file, std::string& bytes) {
  std::string chunk(1 << 16, '\0');
  while (!std::feof(file) && !std::ferror(file))
    bytes.append(chunk, 0, std::fread(chunk.data(), 1, chunk.size(), file));
  return !std::ferror(file);
}

bool write_all(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

/// Devices and pipes, such as /dev/null, are written to and never replaced.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

/// We write through a link, not over it, even if what it names does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int i = 0; i < most_links && fs::is_symlink(path, ignored); ++i)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  return path;
}

/// A new file beside its destination, which is removed unless it has been moved there.
class Draft {
 public:
  explicit Draft(const fs::path& path) {
    std::error_code error;
    destination_ = fs::weakly_canonical(follow_links(path), error);
    if (error || !destination_.has_filename() || fs::is_directory(destination_, error))
      throw InvalidArgument(
          fmt::format("cannot write '{}': give the name of a file", path.string()));
    path_ = destination_.parent_path() / fmt::format(".widrow-{:08x}.tmp", std::random_device()());
    file_ = open_file(path_, "wbx");
    if (!file_)
      throw InvalidArgument(
          fmt::format("cannot write '{}': {}; choose another folder", path.string(), last_error()));
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    file_.reset();
    std::error_code ignored;
    fs::remove(path_, ignored);
  }

  void publish(std::string_view bytes) {
    std::error_code error;
    if (const auto old = fs::status(destination_, error); fs::exists(old))
      fs::permissions(path_, old.permissions(), error);
    if (!write_all(file_.get(), bytes) || !sync_to_disk(file_.get()))
      throw Error(fmt::format("cannot write '{}': {}", destination_.string(), last_error()));
    file_.reset();
    fs::rename(path_, destination_, error);
    if (error)
      throw Error(fmt::format("cannot replace '{}': {}", destination_.string(), error.message()));
  }

 private:
  fs::path destination_;
  fs::path path_;
  File file_;
};

}  // namespace

std::string_view version() { return WIDROW_VERSION; }

std::string read_file(const fs::path& path) {
  const File file = open_file(path, "rb");
  std::string bytes;
  std::error_code no_size;
  if (const auto size = fs::file_size(path, no_size); !no_size) bytes.reserve(size);
  if (!file || !read_all(file.get(), bytes))
    throw InvalidArgument(fmt::format("cannot read '{}': {}; check the name and the folder",
                                      path.string(), last_error()));
  return bytes;
}

std::string read_standard_input() {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
#endif
  std::string bytes;
  if (!read_all(stdin, bytes))
    throw InvalidArgument(fmt::format("cannot read standard input: {}", last_error()));
  return bytes;
}

void replace_file(const fs::path& path, std::string_view bytes) {
  if (!is_stream(path)) return Draft(path).publish(bytes);
  const File stream = open_file(path, "wb");
  if (!stream || !write_all(stream.get(), bytes))
    throw Error(fmt::format("cannot write '{}': {}", path.string(), last_error()));
}

void check_writable(const fs::path& path) {
  if (!is_stream(path)) const Draft trial(path);
}

double memory_limit() {
#ifdef _WIN32
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  GlobalMemoryStatusEx(&status);
  return static_cast<double>(status.ullTotalPhys);
#else
  double limit = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGE_SIZE);
  for (const char* file :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"})
    if (double bytes = 0; std::ifstream(file) >> bytes) limit = std::min(limit, bytes);
  return limit;
#endif
}

void prepare_to_fill([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
  // Huge pages are a little faster at best, but three times slower on a virtual machine that has
  // given its free ones back to the host.
#ifdef MADV_POPULATE_WRITE
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGE_SIZE));
  if (std::align(page, 16 * page, memory, bytes))
    madvise(memory, bytes - bytes % page, MADV_POPULATE_WRITE);
#endif
}

bool on_fork([[maybe_unused]] void (*before)(), [[maybe_unused]] void (*in_child)()) {
#ifdef _WIN32
  return false;
#else
  return pthread_atfork(before, nullptr, in_child) == 0;
#endif
}

bool standard_output_is_terminal() {
#ifdef _WIN32
  return _isatty(_fileno(stdout)) != 0;
#else
  return isatty(STDOUT_FILENO) != 0;
#endif
}

int terminal_width() {
#ifdef _WIN32
  CONSOLE_SCREEN_BUFFER_INFO info;
  return GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &info) ? info.dwSize.X : 0;
#else
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col > 0 ? size.ws_col : 80;
#endif
}

}  // namespace widrow
