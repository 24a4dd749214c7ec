# Kernels that are compiled while Tessera runs: tessera-compile, the sources that it gets, and the code that loads them.
target_sources(tracer PRIVATE render/scene_features.cpp render/whole_rounds.cpp)
target_sources(addon PRIVATE addon/kernel_calls.cpp)
if(TESSERA_TESTS)
  target_sources(tessera-tests PRIVATE tests/variants_test.cpp)
endif()
add_executable(tessera-compile compile/main.cpp)
target_link_libraries(tessera-compile PRIVATE os)

if(TESSERA_WITH_CUDA)
  target_sources(tracer PRIVATE device/cuda_read_back.cpp device/cuda_variant.cpp)
  tessera_add_kernels(tracer device/unfused_entries.cu --fmad=false)
  tessera_add_kernels(tracer device/effect_entries.cu --fmad=false)
  target_include_directories(tracer PRIVATE ${CMAKE_BINARY_DIR})
  set(embedded ${CMAKE_BINARY_DIR}/variant_sources.inc)
  # The report is written whenever a kernel's header changes.
  add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFIRST=compile/variant.cu -DOUTPUT=${embedded}
      -P ${PROJECT_SOURCE_DIR}/cmake/embed_sources.cmake
    DEPENDS ${CMAKE_BINARY_DIR}/unfused_entries.report.inc cmake/embed_sources.cmake compile/standard_library.h
      compile/variant.cu
    VERBATIM)
  set_property(SOURCE device/kernel_builds.cpp APPEND PROPERTY OBJECT_DEPENDS ${embedded})
  target_compile_definitions(kernel_builds PRIVATE
    TESSERA_NVCC_VERSION="${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR}")
endif()
