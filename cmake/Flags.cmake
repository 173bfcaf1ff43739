# Compiler and linker flags for every target.

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes)
if(ORDEAL_WERROR)
  add_compile_options(-Werror)
endif()

if(ORDEAL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(ORDEAL_COVERAGE)
  add_compile_options(-fprofile-instr-generate -fcoverage-mapping)
  add_link_options(-fprofile-instr-generate)
endif()

if(ORDEAL_PROFILE STREQUAL "RECORD")
  add_compile_options(-fprofile-generate)
  add_link_options(-fprofile-generate)
elseif(ORDEAL_PROFILE)
  # Each program's main() has one name, and so most do not match the profile.
  add_compile_options(-fprofile-use=${ORDEAL_PROFILE} -flto=thin -Wno-backend-plugin)
  add_link_options(-flto=thin -fuse-ld=lld)
endif()

# afl-clang-fast takes its options from the environment.
if(ORDEAL_ENGINE STREQUAL "afl")
  list(PREPEND CMAKE_C_COMPILER_LAUNCHER env AFL_QUIET=1 AFL_DONT_OPTIMIZE=1
       AFL_LLVM_ALLOWLIST=${PROJECT_SOURCE_DIR}/cmake/afl-allowlist.txt)
endif()

# Adds a library that no engine instruments, or takes it ready-made from ORDEAL_REUSE. Sets `scope`
# to the keyword for its usage requirements.
macro(ordeal_add_reusable name)
  if(ORDEAL_REUSE)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    add_library(${name} STATIC IMPORTED GLOBAL)
    set_target_properties(${name} PROPERTIES IMPORTED_LOCATION
                                             ${ORDEAL_REUSE}/${folder}/lib${name}.a)
    set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
    set(scope INTERFACE)
  else()
    add_library(${name} STATIC ${ARGN})
    set(scope PUBLIC)
  endif()
endmacro()
