# add_subdirectory(path/to/grundy/capi grundy)
# target_link_libraries(firmware PRIVATE grundy::grundy)
cmake_minimum_required(VERSION 3.19)

include("${CMAKE_CURRENT_LIST_DIR}/rust-target.cmake")
set(GRUNDY_RUST_TARGET "" CACHE STRING "Rust's name for the target; if empty, it follows the compiler and its flags")
find_program(GRUNDY_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" REQUIRED NO_CMAKE_FIND_ROOT_PATH)

set(rust_target "${GRUNDY_RUST_TARGET}")
if(NOT rust_target)
  grundy_guess_rust_target(rust_target)
endif()
set(target_option "")
if(rust_target)
  message(STATUS "grundy: building for ${rust_target} (set GRUNDY_RUST_TARGET to change it)")
  set(target_option --target "${rust_target}")
endif()

set(built "${CMAKE_CURRENT_BINARY_DIR}/cargo")
get_filename_component(archive "${built}/${rust_target}/release/libgrundy.a" ABSOLUTE)

# Cargo knows what is out of date, so it always runs.
add_custom_target(grundy_cargo
  COMMAND "${GRUNDY_CARGO}" build --quiet --release --locked ${target_option} --target-dir "${built}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}"
  BYPRODUCTS "${archive}"
  VERBATIM)

add_library(grundy STATIC IMPORTED GLOBAL)
add_library(grundy::grundy ALIAS grundy)
add_dependencies(grundy grundy_cargo)
set_target_properties(grundy PROPERTIES
  IMPORTED_LOCATION "${archive}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include")

# Rust's objects say that they need no executable stack and a bare-metal gcc's say nothing, which ld warns of.
if(rust_target MATCHES "-none-")
  set_target_properties(grundy PROPERTIES INTERFACE_LINK_OPTIONS "LINKER:-z,noexecstack")
endif()
