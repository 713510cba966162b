#pragma once

namespace widrow::cli {

/// The whole `widrow` command. Returns its exit status, and never throws. It handles Ctrl-C while
/// it runs, and may then end the process.
int run(int argc, char** argv);

}  // namespace widrow::cli
