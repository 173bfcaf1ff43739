ordeal_require(path JANSSON_INCLUDE_DIR jansson.h libjansson-dev)
ordeal_require(library JANSSON_LIBRARY jansson libjansson-dev)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/(cli/main|entry/afl|entry/libfuzzer|entry/model|worker/[^/]+)\\.c$")
ordeal_add_reusable(ordeal_harness ${sources})
target_include_directories(ordeal_harness ${scope} . ${JANSSON_INCLUDE_DIR})
target_compile_definitions(ordeal_harness ${scope} ORD_VERSION="${PROJECT_VERSION}")
target_link_libraries(ordeal_harness ${scope} ordeal_mutators ordeal_importers ${JANSSON_LIBRARY})

ordeal_add_programs()
if(NOT ORDEAL_ENGINE)
  ordeal_add_worker()
endif()
