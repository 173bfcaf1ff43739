# These link the library alone, so that a sanitizer need not build the rest.
add_executable(builds-faults faults.c)
target_link_libraries(builds-faults PRIVATE ordeal_internals)

if(CMOCKA_LIBRARY)
  add_executable(builds-threads ${PROJECT_SOURCE_DIR}/tests/builds/test_threads.c)
  target_include_directories(builds-threads PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(builds-threads PRIVATE _GNU_SOURCE)
  target_link_libraries(builds-threads PRIVATE ordeal_internals ${CMOCKA_LIBRARY})
endif()
