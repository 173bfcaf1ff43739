# ordeal-switched. Copies of the files that report, with their sites marked, are linked ahead of the
# library, and so take the true ones' place.

set(source ${PROJECT_SOURCE_DIR}/src)
file(GLOB files RELATIVE ${source} CONFIGURE_DEPENDS ${source}/*/*.c)
# These two serve the others, and a schema's ops are not built in.
list(FILTER files EXCLUDE REGEX "^(verify/check\\.c|traits/compare\\.c|schema/)")
set(copies "")
foreach(file IN LISTS files)
  file(STRINGS ${source}/${file} sites REGEX "ord_check_(fail|terminator|structure_of)|ord_expect_" LIMIT_COUNT 1)
  if(sites)
    string(REPLACE / - copy ${file})
    add_custom_command(OUTPUT ${copy} DEPENDS ${source}/${file} sites.awk VERBATIM
                       COMMAND awk -v path=${file} -f ${CMAKE_CURRENT_SOURCE_DIR}/sites.awk
                               ${source}/${file} ${source}/${file} > ${copy})
    list(APPEND copies ${CMAKE_CURRENT_BINARY_DIR}/${copy})
  endif()
endforeach()
set_source_files_properties(${copies} PROPERTIES COMPILE_OPTIONS "-O0;-w")

add_executable(ordeal-switched list.c main.c survey.c throw.c ${copies}
                               ${PROJECT_SOURCE_DIR}/harness/cli/main.c)
target_include_directories(ordeal-switched PRIVATE ..)
target_link_libraries(ordeal-switched PRIVATE ordeal_harness)
foreach(name main ord_check_fail ord_check_structure_of ord_harness_context ord_self_target)
  target_link_options(ordeal-switched PRIVATE LINKER:--wrap=${name})
endforeach()
target_link_options(ordeal-switched PRIVATE LINKER:--export-dynamic-symbol=ord_*)
set_target_properties(ordeal-switched PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# For tests/harness/test_switches.sh.
if(NOT ORDEAL_SANITIZE AND NOT ORDEAL_ENGINE)
  set_target_properties(ordeal-switched PROPERTIES EXCLUDE_FROM_ALL FALSE)
endif()
