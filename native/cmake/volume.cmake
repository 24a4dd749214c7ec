# Builds the folder `volume`: tessera-volume, beside the libraries that it loads and their licences.
if(WIN32)
  message(WARNING "This build opens no .vdb or .nvdb files, since the reader is put together from Debian's packages.")
  return()
endif()

set(VOLUME_FOLDER ${CMAKE_BINARY_DIR}/volume)
find_path(NANOVDB_INCLUDE nanovdb/NanoVDB.h)
find_library(OPENVDB_LIBRARY openvdb)
if(NOT NANOVDB_INCLUDE OR NOT OPENVDB_LIBRARY)
  message(WARNING "This build opens no .vdb or .nvdb files, since OpenVDB or NanoVDB is not installed.")
  file(REMOVE_RECURSE ${VOLUME_FOLDER})
  return()
endif()

add_executable(tessera-volume
  volume/main.cpp volume/cell_writer.cpp volume/conversion.cpp volume/field.cpp volume/nano_tree.cpp
  volume/nano_vdb.cpp volume/open_vdb.cpp volume/resample.cpp volume/sparse_grid.cpp)
target_include_directories(tessera-volume SYSTEM PRIVATE ${NANOVDB_INCLUDE})
target_link_libraries(tessera-volume PRIVATE os ${OPENVDB_LIBRARY} Imath tbb blosc z)
target_compile_options(tessera-volume PRIVATE -O2)
# Most of its time is spent in the library, so more would only slow the build.
set_source_files_properties(volume/open_vdb.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(volume/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The old kind of search path also holds for the libraries' own libraries.
target_link_options(tessera-volume PRIVATE LINKER:--disable-new-dtags)
# The library and the program must share the static variables of OpenVDB's templates.
set_target_properties(tessera-volume PROPERTIES CXX_VISIBILITY_PRESET default
  UNITY_BUILD ON RUNTIME_OUTPUT_DIRECTORY ${VOLUME_FOLDER} BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
add_custom_command(TARGET tessera-volume POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:tessera-volume> -DHEADERS=${NANOVDB_INCLUDE}/nanovdb/NanoVDB.h
    -P ${CMAKE_CURRENT_LIST_DIR}/bundle_libraries.cmake)
