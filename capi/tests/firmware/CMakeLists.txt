# A firmware project as a user would write it, for the processor of the toolchain file.
cmake_minimum_required(VERSION 3.19)
project(firmware C)

add_subdirectory(../.. grundy)

function(add_firmware name)
  add_executable(${name} ${ARGN} board.c ${CMAKE_SYSTEM_PROCESSOR}.c ../own_games.c)
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(${name} PRIVATE -Os -Wall -Wextra -Wpedantic -Wconversion -Werror)
  target_link_options(${name} PRIVATE -nostartfiles "-L${CMAKE_CURRENT_SOURCE_DIR}" -T${CMAKE_SYSTEM_PROCESSOR}.ld
    -Wl,--fatal-warnings)
  target_link_libraries(${name} PRIVATE grundy::grundy)
endfunction()

function(add_one_game name game start nimber)
  add_firmware(${name} one_game.c)
  target_compile_options(${name} PRIVATE "-DGAME=${game}" "-DSTART=${start}" "-DNIMBER=${nimber}")
endfunction()

add_firmware(empty empty.c)
add_firmware(budget budget.c)
foreach(name games text stack)
  add_firmware(${name} ${name}.c report.c)
  target_link_options(${name} BEFORE PRIVATE -Wl,--defsym=is_large=1)
endforeach()
add_one_game(nim "grundy_nim(3)" "heaps={3,5,7}" 1)
add_one_game(wythoff "grundy_wythoff()" "heaps={9,9}" 16)
add_one_game(chomp "grundy_chomp()" "rows={7,7,7,7}" 19)
add_one_game(kayles "grundy_octal(\"0.77\",6)" "heaps={11}" 6)
add_one_game(callbacks "grundy_custom(&pins)" "words={0x7FF}" 6)
add_one_game(wythoff-lookup "grundy_wythoff_lookup()" "heaps={9,9}" 16)
add_one_game(chomp-lookup "grundy_chomp_lookup()" "rows={7,7,7,7}" 19)
add_one_game(kayles-lookup "grundy_kayles_lookup(6)" "heaps={11}" 6)
