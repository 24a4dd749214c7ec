# What the addon and the programs need to load on Windows.
set(node_exports ${NODE_MODULES}/node-api-headers/def/node_api.def)
set(node_library ${CMAKE_BINARY_DIR}/node.lib)
add_custom_command(OUTPUT ${node_library}
  COMMAND ${CMAKE_AR} /nologo /machine:x64 /def:${node_exports} /out:${node_library}
  DEPENDS ${node_exports}
  VERBATIM)
target_sources(addon PRIVATE ${node_library})
target_link_libraries(addon PRIVATE ${node_library} delayimp)
target_link_options(addon PRIVATE /DELAYLOAD:NODE.EXE)
# It runs before the processor is checked, and the macros of windows.h must reach no other file.
set_source_files_properties(addon/windows_imports.cpp PROPERTIES
  COMPILE_OPTIONS "${ANY_PROCESSOR_FLAGS}" SKIP_UNITY_BUILD_INCLUSION ON)

foreach(program IN ITEMS tessera-bench tessera-compile tessera-denoise tessera-tests)
  if(TARGET ${program})
    target_sources(${program} PRIVATE os/utf8.manifest)
    # As much as a thread has on Linux.
    target_link_options(${program} PRIVATE /STACK:8388608)
  endif()
endforeach()
