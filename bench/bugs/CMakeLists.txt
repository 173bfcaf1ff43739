# The target `bugs`: this configuration's programs with the probe. `race` also has the bugs.

if(NOT ORDEAL_SANITIZE)
  return()
endif()

add_custom_target(bugs)

function(ordeal_add_probed name)
  add_executable(bugs-${name} probe.c ${ARGN})
  set_target_properties(bugs-${name} PROPERTIES OUTPUT_NAME ${name})
  target_include_directories(bugs-${name} PRIVATE ..)
  target_link_libraries(bugs-${name} PRIVATE ordeal_harness)
  target_link_options(bugs-${name} PRIVATE LINKER:--wrap=ord_slot_run)
  if(ORDEAL_ENGINE STREQUAL "libfuzzer")
    target_link_libraries(bugs-${name} PRIVATE -fsanitize=fuzzer)
  endif()
  add_dependencies(bugs bugs-${name})
endfunction()

set(entry ${PROJECT_SOURCE_DIR}/harness/entry)
if(ORDEAL_ENGINE STREQUAL "libfuzzer")
  ordeal_add_probed(ordeal-libfuzzer-structured ${entry}/libfuzzer.c
                    ${PROJECT_SOURCE_DIR}/mutators/adaptors/libfuzzer.c)
  # ordeal turns traced comparisons off. Plain libFuzzer gets them, as it does by default.
  add_library(bugs_traced OBJECT $<TARGET_PROPERTY:ordeal_library,SOURCES>)
  target_include_directories(bugs_traced PRIVATE ${XXHASH_INCLUDE_DIR})
  target_link_libraries(bugs_traced PRIVATE ordeal_internals)
  target_compile_options(bugs_traced PRIVATE -fsanitize=fuzzer-no-link)
  ordeal_add_probed(plain-libfuzzer ${entry}/libfuzzer.c $<TARGET_OBJECTS:bugs_traced>)
  target_compile_definitions(bugs-plain-libfuzzer PRIVATE ORD_RAW_TEXT)
  return()
elseif(ORDEAL_ENGINE STREQUAL "afl")
  ordeal_add_probed(ordeal-afl-harness ${entry}/afl.c)
  return()
endif()

function(bug name kind file)
  set(files ${files} ${file} PARENT_SCOPE)
endfunction()
include(bugs.cmake)
list(REMOVE_DUPLICATES files)
list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/src/ OUTPUT_VARIABLE originals)
list(TRANSFORM files PREPEND ${CMAKE_CURRENT_BINARY_DIR}/src/ OUTPUT_VARIABLE edited)

# At build time, so that a patch which no longer applies stops nothing else.
add_custom_command(OUTPUT bugs.txt BYPRODUCTS ${edited} DEPENDS plant.cmake bugs.cmake ${originals}
                   COMMAND ${CMAKE_COMMAND} -D TO=${CMAKE_CURRENT_BINARY_DIR}
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/plant.cmake)
set_property(SOURCE ${edited} PROPERTY COMPILE_OPTIONS -w)

# The edited files are linked ahead of the library, and so take the true ones' places.
ordeal_add_probed(race race.c clock.c replay.c planted.c ${edited} bugs.txt)
