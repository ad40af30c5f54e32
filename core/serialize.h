// Declares which members of a struct are written to a message or to the workspace, and in which order.
#pragma once

// Defines the `serialize` member that core/wire.h and Boost.Serialization both call. For a type that is
// stored in the workspace the list is part of the file format; store/archive.h says how to extend it.
#define SABER_SERIALIZE(...)                                            \
  template <class Archive>                                              \
  void serialize(Archive& archive, unsigned /*version*/) {              \
    [&](auto&... members) { ((archive & members), ...); }(__VA_ARGS__); \
  }
