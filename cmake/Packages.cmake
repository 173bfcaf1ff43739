# CPack's .deb and tarball. They are not stripped, as a crash is known by its symbols.

set(CPACK_GENERATOR TGZ)
find_program(ORDEAL_SHLIBDEPS dpkg-shlibdeps)
if(ORDEAL_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME ordeal-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The ordeal project" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "ordeal breaks well-formed MLIR one rule at a time, and reduces each input on
which a verifier crashes, hangs or misses the fault. This package also has its
own verifier as a C library, with headers and a CMake package.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/(build|out)/"
                              "^${PROJECT_BINARY_DIR}/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# What ordeal starts or reads: afl-fuzz, llvm-symbolizer, and mlir-opt, llvm-tblgen and MLIR's .td files.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "afl++, llvm")
if(TARGET ordeal-mlir-worker)
  get_target_property(major ordeal-mlir-worker ORDEAL_MLIR_MAJOR)
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS
         ", mlir-${major}-tools, llvm-${major}, libmlir-${major}-dev")
endif()

include(CPack)
