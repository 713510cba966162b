#include "cli/run.h"

int main(int argc, char** argv) { return widrow::cli::run(argc, argv); }
