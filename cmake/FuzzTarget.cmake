# ordeal_add_fuzz_target(NAME [SOURCES file...] [SANITIZE] [PLUGIN target-or-file]
#                        [TOOL target-or-program [argument...]] [DIALECTS file...]
#                        [INCLUDE_DIRS folder...] [CORPUS path...] [KNOWN file] [TIME seconds]
#                        [OPTIONS argument...] [FUZZ_OPTIONS argument...])
#
# Adds the target fuzz-NAME, which runs a campaign, and tests that replay the corpus.
# docs/install.md has the details.

cmake_policy(VERSION 3.21)

# --target takes a command for a shell. The first word may be the name of a CMake target.
function(_ordeal_shell_command variable program)
  if(program STREQUAL "mlir")
    set(${variable} mlir PARENT_SCOPE)
    return()
  elseif(TARGET ${program})
    set(program $<TARGET_FILE:${program}>)
  elseif(program MATCHES "/" AND NOT program MATCHES "^\\$<")
    cmake_path(ABSOLUTE_PATH program NORMALIZE)
  endif()
  set(words ${program} ${ARGN})
  list(TRANSFORM words REPLACE "'" "'\\\\''")
  list(TRANSFORM words REPLACE "^.*[^-+=:,./@_A-Za-z0-9].*$" "'\\0'")
  list(JOIN words " " command)
  set(${variable} "${command}" PARENT_SCOPE)
endfunction()

function(_ordeal_add_paths variable option)
  foreach(path IN LISTS ARGN)
    if(NOT path MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH path NORMALIZE)
    endif()
    list(APPEND ${variable} ${option} ${path})
  endforeach()
  set(${variable} ${${variable}} PARENT_SCOPE)
endfunction()

# The files that `ordeal replay` would take there. Of a finding, that is the reduced one.
function(_ordeal_find_inputs variable path)
  set(files ${path})
  if(IS_DIRECTORY ${path})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${path}/*.mlir ${path}/*.mlirbc ${path}/*.fir
         ${path}/*.hlfir)
    file(GLOB_RECURSE originals ${path}/finding.json)
    list(TRANSFORM originals REPLACE "finding\\.json$" original.mlir)
    list(REMOVE_ITEM files ${originals} "")
  elseif(NOT EXISTS ${path})
    message(FATAL_ERROR "ordeal_add_fuzz_target: the CORPUS ${path} does not exist")
  endif()
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

function(_ordeal_add_replay test program)
  add_test(NAME ${test} COMMAND ${program} replay ${ARGN})
  set_tests_properties(${test} PROPERTIES LABELS ordeal)
endfunction()

function(ordeal_add_fuzz_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg SANITIZE "PLUGIN;KNOWN;TIME"
                        "SOURCES;TOOL;DIALECTS;INCLUDE_DIRS;CORPUS;OPTIONS;FUZZ_OPTIONS")
  set(this "ordeal_add_fuzz_target(${name})")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${this}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT arg_SOURCES AND NOT arg_PLUGIN AND NOT arg_TOOL AND NOT arg_DIALECTS)
    message(FATAL_ERROR "${this}: name what to fuzz, with SOURCES, PLUGIN, TOOL or DIALECTS")
  elseif(arg_SOURCES AND arg_PLUGIN)
    message(FATAL_ERROR "${this}: SOURCES makes a plugin, so it does not go with PLUGIN")
  elseif(NOT TARGET ordeal::program)
    message(FATAL_ERROR "${this}: ordeal's program needs Expat and Jansson, and one is missing")
  elseif(arg_SANITIZE AND NOT (TARGET ordeal::sanitized AND CMAKE_C_COMPILER_ID STREQUAL "Clang"))
    message(FATAL_ERROR "${this}: SANITIZE needs Clang, and an ordeal that was built with Clang "
                        "and ORDEAL_FUZZERS")
  endif()
  if(NOT DEFINED arg_TIME)
    set(arg_TIME 60)
  endif()

  set(program ordeal::program)
  set(options ${arg_OPTIONS})
  if(arg_SOURCES)
    add_library(${name} MODULE ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE ordeal::headers)
    set_target_properties(${name} PROPERTIES PREFIX "")
    set(arg_PLUGIN ${name})
  endif()
  if(arg_SANITIZE)
    set(program ordeal::sanitized)
  endif()
  if(arg_SANITIZE AND arg_SOURCES)
    target_compile_options(${name} PRIVATE -g -fsanitize=address,undefined,fuzzer-no-link
                                           -fno-sanitize-recover=all)
  endif()
  if(TARGET "${arg_PLUGIN}")
    set(arg_PLUGIN $<TARGET_FILE:${arg_PLUGIN}>)
  endif()
  _ordeal_add_paths(options --dialect ${arg_PLUGIN})
  _ordeal_add_paths(options --known ${arg_KNOWN})

  # A replay only asks a tool again, so it is spared the conversion of the definitions.
  set(definitions options)
  set(fuzz_options ${arg_FUZZ_OPTIONS})
  if(arg_TOOL)
    _ordeal_shell_command(command ${arg_TOOL})
    list(APPEND options --target "${command}")
    set(definitions fuzz_options)
  endif()
  _ordeal_add_paths(${definitions} --dialect ${arg_DIALECTS})
  _ordeal_add_paths(${definitions} --include ${arg_INCLUDE_DIRS})

  set(corpus "")
  set(inputs "")
  foreach(path IN LISTS arg_CORPUS)
    cmake_path(ABSOLUTE_PATH path NORMALIZE)
    _ordeal_find_inputs(files ${path})
    if(files)
      list(APPEND corpus ${path})
      list(APPEND inputs ${files})
    endif()
  endforeach()
  _ordeal_add_paths(fuzz_options --corpus ${corpus})

  # Each replay with --known also tries all of that file's findings, so there is just one.
  if(arg_KNOWN)
    _ordeal_add_replay(${name}/known ${program} ${corpus} ${options})
  else()
    list(REMOVE_DUPLICATES inputs)
    foreach(file IN LISTS inputs)
      cmake_path(RELATIVE_PATH file OUTPUT_VARIABLE test)
      _ordeal_add_replay(${name}/${test} ${program} ${file} ${options})
    endforeach()
  endif()

  add_custom_target(fuzz-${name} USES_TERMINAL VERBATIM
                    COMMAND ${program} fuzz ${options} --time ${arg_TIME}
                            -o ${CMAKE_CURRENT_BINARY_DIR}/${name}-out ${fuzz_options})

  # As a subproject, ordeal builds only what is asked for.
  if(TARGET ordeal-programs)
    set(needed ordeal)
    if("${arg_TOOL}" STREQUAL "mlir" OR TARGET ordeal::sanitized)
      set(needed ordeal-programs)
    endif()
    add_custom_target(fuzz-${name}-programs ALL)
    add_dependencies(fuzz-${name}-programs ${needed})
    add_dependencies(fuzz-${name} ${needed})
  endif()
endfunction()
