# The MLIR worker, where MLIR is installed. It has no sanitizers, as the MLIR that it runs has none.
# ORDEAL_MLIR names an installation; by default it is the newest under /usr/lib/llvm-*.

set(ORDEAL_MLIR "" CACHE PATH "The prefix of the MLIR for --target mlir, or OFF for none")

function(ordeal_find_mlir variable)
  set(${variable} "" PARENT_SCOPE)
  set(prefixes ${ORDEAL_MLIR})
  if(ORDEAL_MLIR STREQUAL "")
    file(GLOB prefixes /usr/lib/llvm-*)
    list(SORT prefixes COMPARE NATURAL ORDER DESCENDING)
  elseif(NOT ORDEAL_MLIR)
    return()
  endif()
  foreach(prefix IN LISTS prefixes)
    if(EXISTS ${prefix}/include/mlir-c/IR.h AND EXISTS ${prefix}/lib/libMLIR.so AND
       EXISTS ${prefix}/lib/libMLIRCAPIRegisterEverything.a)
      set(${variable} ${prefix} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  if(ORDEAL_MLIR)
    message(FATAL_ERROR "ordeal: ${ORDEAL_MLIR} lacks mlir-c/IR.h, libMLIR.so or MLIR's C API")
  endif()
  message(STATUS "ordeal: --target mlir is left out, as MLIR (libmlir-22-dev) is not installed")
endfunction()

function(ordeal_add_worker)
  ordeal_find_mlir(prefix)
  if(NOT prefix)
    return()
  endif()
  # libMLIR.so.22.1 goes with libLLVM.so.22.1, which Debian keeps outside the prefix.
  file(REAL_PATH ${prefix}/lib/libMLIR.so library)
  string(REGEX REPLACE "^.*\\.so\\.?" "" version ${library})
  string(REGEX MATCH "^[0-9]+" major "${version}")
  find_library(llvm NAMES libLLVM.so.${version} LLVM-${major} HINTS ${prefix}/lib NO_CACHE REQUIRED)
  find_library(cxx NAMES libstdc++.so.6 NO_CACHE REQUIRED)
  set(tool ${prefix}/bin/mlir-opt)
  if(prefix STREQUAL "/usr/lib/llvm-${major}")
    set(tool mlir-opt-${major})
  endif()

  set_property(SOURCE ${PROJECT_SOURCE_DIR}/harness/ods/installation.c
               PROPERTY COMPILE_DEFINITIONS ORD_MLIR_PREFIX="${prefix}")

  # MLIR's C API, with those of the library's headers that need no linking.
  add_library(ordeal_mlir INTERFACE)
  target_include_directories(ordeal_mlir INTERFACE ${PROJECT_SOURCE_DIR}/src
                             ${PROJECT_SOURCE_DIR}/src/include)
  target_include_directories(ordeal_mlir SYSTEM INTERFACE ${prefix}/include)
  target_compile_options(ordeal_mlir INTERFACE -fno-sanitize=all)
  target_link_options(ordeal_mlir INTERFACE -fno-sanitize=all)
  target_link_libraries(ordeal_mlir INTERFACE ${prefix}/lib/libMLIRCAPIRegisterEverything.a
                        ${prefix}/lib/libMLIRCAPIIR.a ${library} ${llvm} ${cxx} ${CMAKE_DL_LIBS})

  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/harness/worker/*.c)
  add_executable(ordeal-mlir-worker ${sources})
  target_include_directories(ordeal-mlir-worker PRIVATE ${PROJECT_SOURCE_DIR}/harness)
  target_compile_definitions(ordeal-mlir-worker PRIVATE _GNU_SOURCE ORD_MLIR_VERSION="${version}"
                             ORD_MLIR_MAJOR=${major}+0 ORD_MLIR_OPT="${tool}")
  target_link_libraries(ordeal-mlir-worker PRIVATE ordeal_mlir)
  set_target_properties(ordeal-mlir-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                        INSTALL_RPATH ${prefix}/lib ORDEAL_MLIR_MAJOR "${major}")
  add_dependencies(ordeal-programs ordeal-mlir-worker)
endfunction()
