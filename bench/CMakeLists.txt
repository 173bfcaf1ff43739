# What ci/bench builds, a folder a subject. None of it is installed, or built unless it is asked for.

file(GLOB subjects CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(subject IN LISTS subjects)
  cmake_path(GET subject PARENT_PATH folder)
  add_subdirectory(${folder} EXCLUDE_FROM_ALL)
endforeach()
