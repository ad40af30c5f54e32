#!/bin/sh
# Usage: compile.sh WRAPPER COMPILER ARGUMENT...
# Runs saber's wrapper in place of the compiler that CMake chose.
wrapper=$1
shift 2
exec "$wrapper" "$@"
