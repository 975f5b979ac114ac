# A firmware project as a user would write it, for the micro:bit v1.
cmake_minimum_required(VERSION 3.19)
project(firmware C)

add_subdirectory(../.. grundy)

function(add_firmware name)
  add_executable(${name} ${ARGN} board.c ../own_games.c)
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(${name} PRIVATE -Os -Wall -Wextra -Wpedantic -Wconversion -Werror)
  target_link_options(${name} PRIVATE -nostartfiles "-T${CMAKE_CURRENT_SOURCE_DIR}/microbit.ld" -Wl,--fatal-warnings)
  target_link_libraries(${name} PRIVATE grundy::grundy)
endfunction()

function(add_one_game name game start nimber)
  add_firmware(${name} one_game.c)
  target_compile_options(${name} PRIVATE "-DGAME=${game}" "-DSTART=${start}" "-DNIMBER=${nimber}")
endfunction()

add_firmware(empty empty.c)
add_firmware(games games.c report.c)
add_firmware(text text.c report.c)
target_link_options(text BEFORE PRIVATE -Wl,--defsym=ram_size=32K)
add_one_game(nim "grundy_nim(3)" "heaps={3,5,7}" 1)
add_one_game(wythoff "grundy_wythoff()" "heaps={9,9}" 16)
add_one_game(chomp "grundy_chomp()" "rows={7,7,7,7}" 19)
add_one_game(kayles "grundy_octal(\"0.77\",6)" "heaps={11}" 6)
add_one_game(callbacks "grundy_custom(&pins)" "words={0x7FF}" 6)
