# Every tests/*/test_*.c is a cmocka program, and every tests/*/test_*.sh a script; see common.sh.

if(ORDEAL_ENGINE)
  return()
endif()

add_library(planted MODULE harness/planted.c)
add_library(toy MODULE ../docs/plugin.c)
add_library(careless MODULE EXCLUDE_FROM_ALL mutators/careless.c)
target_include_directories(careless PRIVATE ../src/include)
target_include_directories(planted PRIVATE ../src ../src/include)
target_include_directories(toy PRIVATE ../src/include)
set_target_properties(planted toy careless PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY
                                                       ${PROJECT_BINARY_DIR})

add_executable(draft irdl/draft.c)
target_link_libraries(draft PRIVATE ordeal_harness)
add_executable(opinion run/opinion.c)
target_link_libraries(opinion PRIVATE ordeal_harness)

include(planted.cmake)
add_subdirectory(proof)

find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_LIBRARY)
  message(STATUS "ordeal: the tests are left out, as cmocka (libcmocka-dev) is not installed")
  return()
endif()

function(ordeal_test_name path variable)
  string(REGEX REPLACE "^.*/([^/]+)/test_([^/.]+)\\.[a-z]+$" "\\1-\\2" name ${path})
  set(${variable} ${name} PARENT_SCOPE)
endfunction()

# ci/test runs both builds' tests in one pool, and these start first.
set(slow input-large tools-oracles harness-engines harness-campaign tools-mlir input-limits
         definitions-properties mutators-mutate install-cloned mutators-codes text-shared
         definitions-plugin triage-mock ideal-commands ideal-large irdl-load buf-planted
         install-fetched install-oss_fuzz install-packages report-browser
         recipes-cluster)

function(ordeal_add_test name)
  set(test ${name})
  if(ORDEAL_SANITIZE)
    set(test ${name}.asan)
  endif()
  add_test(NAME ${test} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                       "ORDEAL_BUILD=${PROJECT_BINARY_DIR}")
  if(name IN_LIST slow)
    list(FIND slow ${name} rank)
    math(EXPR cost "1000 - ${rank}")
    set_tests_properties(${test} PROPERTIES COST ${cost})
  endif()
endfunction()

file(GLOB programs CONFIGURE_DEPENDS */test_*.c)
foreach(program IN LISTS programs)
  ordeal_test_name(${program} name)
  add_executable(test-${name} ${program})
  target_include_directories(test-${name} PRIVATE .)
  target_link_libraries(test-${name} PRIVATE ordeal_harness ${CMOCKA_LIBRARY})
  target_compile_options(test-${name} PRIVATE -O0) # The time goes in the libraries.
  ordeal_add_test(${name} test-${name})
endforeach()

target_sources(test-mutators-rules PRIVATE mutators/careless.c)

file(GLOB scripts CONFIGURE_DEPENDS */test_*.sh)
foreach(script IN LISTS scripts)
  ordeal_test_name(${script} name)
  ordeal_add_test(${name} bash ${script})
endforeach()
