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

# Cargo names the archive after its target, whichever C compiler links it.
find_program(GRUNDY_RUSTC rustc HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" REQUIRED NO_CMAKE_FIND_ROOT_PATH)
function(grundy_ask_rustc result)
  execute_process(COMMAND "${GRUNDY_RUSTC}" ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_FUNCTION_LIST_DIR}"
    OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()
grundy_ask_rustc(archive_name --print file-names --crate-name grundy --crate-type staticlib ${target_option} src/lib.rs)

set(built "${CMAKE_CURRENT_BINARY_DIR}/cargo")
get_filename_component(archive "${built}/${rust_target}/release/${archive_name}" ABSOLUTE)

# These stand for unix/config.toml, so that the build is the same on Windows.
set(settings --config "build.rustc-workspace-wrapper=''")
if(NOT rust_target MATCHES "-none")
  list(APPEND settings --config profile.release.opt-level=3 --config profile.release.package.grundy.opt-level=3)
endif()

# Cargo knows what is out of date, so it always runs.
add_custom_target(grundy_cargo
  COMMAND "${GRUNDY_CARGO}" build --quiet --release --locked ${target_option} ${settings} --target-dir "${built}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}"
  BYPRODUCTS "${archive}"
  VERBATIM)
set(last_step grundy_cargo)

# Rust's own sqrt and fmod must not stand in for libm's; unix/hide-libm says why. This is for ELF only.
if(NOT WIN32 AND NOT APPLE AND NOT rust_target MATCHES "^wasm")
  grundy_ask_rustc(sysroot --print sysroot)
  grundy_ask_rustc(host --print host-tuple)
  find_program(GRUNDY_OBJCOPY NAMES rust-objcopy llvm-objcopy HINTS "${sysroot}/lib/rustlib/${host}/bin"
    NO_CMAKE_FIND_ROOT_PATH)
  if(NOT GRUNDY_OBJCOPY)
    set(GRUNDY_OBJCOPY "${CMAKE_OBJCOPY}")
  endif()
  set(mended "${CMAKE_CURRENT_BINARY_DIR}/${archive_name}")
  add_custom_command(OUTPUT "${mended}"
    COMMAND "${CMAKE_COMMAND}" -E env "LD_LIBRARY_PATH=${sysroot}/lib" "DYLD_FALLBACK_LIBRARY_PATH=${sysroot}/lib"
      "${GRUNDY_OBJCOPY}" @hide-libm.args "${archive}" "${mended}"
    DEPENDS grundy_cargo "${archive}" "${CMAKE_CURRENT_LIST_DIR}/hide-libm.args"
    WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}"
    VERBATIM)
  add_custom_target(grundy_archive DEPENDS "${mended}")
  set(last_step grundy_archive)
  set(archive "${mended}")
endif()

add_library(grundy STATIC IMPORTED GLOBAL)
add_library(grundy::grundy ALIAS grundy)
add_dependencies(grundy ${last_step})
set_target_properties(grundy PROPERTIES
  IMPORTED_LOCATION "${archive}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include")

# Where there is an operating system, grundy_export brings Rust's standard library, which needs these.
if(WIN32)
  set_target_properties(grundy PROPERTIES INTERFACE_LINK_LIBRARIES "ntdll;userenv;ws2_32")
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set_target_properties(grundy PROPERTIES INTERFACE_LINK_LIBRARIES "pthread;dl")
endif()

# Rust's objects say that they need no executable stack and a bare-metal gcc's say nothing, which ld warns of.
if(rust_target MATCHES "-none-")
  set_target_properties(grundy PROPERTIES INTERFACE_LINK_OPTIONS "LINKER:-z,noexecstack")
endif()
