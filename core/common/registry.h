#pragma once

/// A pointer to the function `name` of the type `Type`, which another file defines in this namespace. With it, an entry
/// of a registry is one line, and needs no header. It must not stand in an unnamed namespace.
#define BEAMSCOPE_EXTERN(Type, name)                                                                                   \
    [] {                                                                                                               \
        extern Type name;                                                                                              \
        return &(name);                                                                                                \
    }()
