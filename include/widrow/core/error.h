#pragma once

#include <stdexcept>

namespace widrow {

/// The base of every exception that the library throws on purpose.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller's mistake: a bad option, shape, file or cell. The message names it and the cure.
class InvalidArgument : public Error {
 public:
  using Error::Error;
};

/// Work was asked to stop before it had anything to return.
class Interrupted : public Error {
 public:
  using Error::Error;
};

}  // namespace widrow
