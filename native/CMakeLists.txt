cmake_minimum_required(VERSION 3.25)
project(tessera LANGUAGES CXX)

option(TESSERA_TESTS "Build the native tests, which need doctest" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(cmake/compilers.cmake)
include_directories(${PROJECT_SOURCE_DIR})
find_package(Threads REQUIRED)
include(cmake/cuda.cmake)

add_library(os STATIC os/linux.cpp os/processor.cpp os/windows.cpp)
target_link_libraries(os PRIVATE ${CMAKE_DL_LIBS})

add_library(tracer STATIC
  bvh/binary_tree.cpp bvh/binned_split.cpp bvh/bunches.cpp bvh/collapse.cpp bvh/morton_grid.cpp bvh/node_encoding.cpp
  bvh/presplit.cpp bvh/quick_tree.cpp bvh/size_classes.cpp bvh/thorough_tree.cpp bvh/wide_tree.cpp
  bvh/cluster_top.cpp bvh/device_build.cpp bvh/device_job.cpp bvh/device_refit.cpp bvh/link_refit.cpp bvh/mesh_job.cpp
  bvh/box_tree.cpp bvh/strand_tree.cpp bvh/uploader.cpp
  kernel/build/covering.cpp kernel/build/merging.cpp kernel/build/refitting.cpp kernel/build/sorting.cpp
  kernel/build/widening.cpp kernel/points/branching.cpp kernel/points/ordering.cpp kernel/points/searching.cpp
  device/cpu_device.cpp device/device.cpp device/ledger.cpp device/occupancy.cpp
  host/host_memory.cpp host/mapped_file.cpp host/thread_pool.cpp
  lights/clear_sky.cpp lights/distant_lights.cpp lights/emissive_mesh.cpp lights/environment_map.cpp
  lights/light_bounds.cpp lights/local_lights.cpp lights/sky_blur.cpp
  memory/movable_block.cpp memory/planner.cpp
  points/cloud_build.cpp points/cloud_job.cpp points/cloud_sample.cpp
  render/adaptive_sampling.cpp render/display.cpp render/film.cpp render/kernel_figures.cpp render/preview_filter.cpp
  render/plan_cost.cpp render/residency.cpp render/tracer.cpp render/view.cpp render/wavefront.cpp render/workspace_claims.cpp
  scene/cache_files.cpp scene/compact_form.cpp scene/device_texture.cpp scene/lobe_albedos.cpp scene/material_tables.cpp
  scene/large_items.cpp scene/mesh.cpp scene/placement.cpp scene/scene.cpp scene/scene_binding.cpp
  scene/cloud.cpp scene/cloud_builds.cpp scene/geometry.cpp scene/scene_clouds.cpp
  scene/deforming_mesh.cpp scene/scene_effects.cpp scene/strands.cpp scene/volume.cpp
  scene/device_builds.cpp scene/instance_list.cpp scene/scene_editing.cpp scene/scene_layout.cpp)
target_compile_options(tracer PUBLIC ${AVX2_FLAGS})
set_source_files_properties(device/cpu_device.cpp PROPERTIES COMPILE_OPTIONS "${CPU_KERNEL_FLAGS}")
target_link_libraries(tracer PUBLIC os Threads::Threads)
if(TESSERA_WITH_CUDA)
  target_sources(tracer PRIVATE device/cuda_context.cpp device/cuda_device.cpp device/driver_memory.cpp)
  tessera_add_kernels(tracer device/cuda_entries.cu)
  target_compile_definitions(tracer PUBLIC TESSERA_WITH_CUDA)
  target_link_libraries(tracer PUBLIC CUDA::cudart_static ${CMAKE_DL_LIBS})
endif()

add_library(benchmarks STATIC
  bench/baselines.cpp bench/bench_rays.cpp bench/bench_request.cpp bench/embree_peer.cpp bench/grid_tree.cpp
  bench/build_bench.cpp bench/mesh_writer.cpp bench/neighbour_bench.cpp bench/ray_batch.cpp bench/traversal_bench.cpp)
target_link_libraries(benchmarks PUBLIC tracer)
if(TESSERA_WITH_CUDA)
  tessera_add_kernels(benchmarks bench/baseline_entries.cu)
endif()
add_executable(tessera-bench bench/main.cpp)
target_link_libraries(tessera-bench PRIVATE benchmarks)

# The assembler's reports on both, as data.
add_library(kernel_builds STATIC device/kernel_builds.cpp)
target_link_libraries(kernel_builds PUBLIC tracer)
target_include_directories(kernel_builds PRIVATE ${CMAKE_BINARY_DIR})
if(TESSERA_WITH_CUDA)
  add_dependencies(kernel_builds benchmarks)
  set_source_files_properties(device/kernel_builds.cpp PROPERTIES OBJECT_DEPENDS
    "${CMAKE_BINARY_DIR}/cuda_entries.report.inc;${CMAKE_BINARY_DIR}/baseline_entries.report.inc")
endif()

set(NODE_MODULES ${PROJECT_SOURCE_DIR}/../node_modules)
add_library(addon MODULE
  addon/module.cpp addon/from_js.cpp addon/mesh_preparation.cpp addon/scene_from_js.cpp addon/to_js.cpp
  addon/tracer_class.cpp addon/windows_imports.cpp)
set_source_files_properties(addon/module.cpp PROPERTIES COMPILE_OPTIONS "${ANY_PROCESSOR_FLAGS}")
target_include_directories(addon SYSTEM PRIVATE ${NODE_MODULES}/node-addon-api ${NODE_MODULES}/node-api-headers/include)
target_compile_definitions(addon PRIVATE NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS NODE_ADDON_API_CPP_EXCEPTIONS_ALL)
target_link_libraries(addon PRIVATE tracer kernel_builds)
set_target_properties(addon PROPERTIES OUTPUT_NAME tessera PREFIX "" SUFFIX ".node")

if(TESSERA_TESTS)
  find_package(doctest REQUIRED)
  add_executable(tessera-tests
    tests/main.cpp tests/chi_square.cpp tests/test_scene.cpp tests/traversal_check.cpp
    tests/bsdf_test.cpp tests/film_test.cpp tests/glass_test.cpp tests/lamp_test.cpp tests/light_sampling_test.cpp
    tests/baselines_test.cpp tests/compact_layout_test.cpp tests/preview_filter_test.cpp
    tests/cloud_render_test.cpp tests/neighbours_test.cpp tests/test_clouds.cpp
    tests/effect_traversal_test.cpp tests/hair_test.cpp tests/media_test.cpp tests/motion_test.cpp tests/test_effects.cpp
    tests/device_build_test.cpp tests/device_trees.cpp tests/scene_edit_test.cpp
    tests/budget_test.cpp tests/builder_test.cpp tests/kernel_builds_test.cpp tests/kernel_figures_test.cpp
    tests/lighting_test.cpp tests/material_test.cpp tests/memory_test.cpp tests/mesh_tree_test.cpp
    tests/os_test.cpp tests/planner_test.cpp tests/sampling_test.cpp tests/tracer_test.cpp tests/traversal_test.cpp)
  target_compile_options(tessera-tests PRIVATE ${QUICK_BUILD_FLAGS})
  target_link_libraries(tessera-tests PRIVATE benchmarks kernel_builds doctest::doctest)
  if(TESSERA_WITH_CUDA)
    tessera_add_kernels(tessera-tests tests/brute_force_entry.cu)
    tessera_add_kernels(tessera-tests tests/effect_brute_force_entry.cu --fmad=false)
  endif()
  enable_testing()
  add_test(NAME tracer-on-cpu COMMAND tessera-tests)
  add_test(NAME tracer-on-cuda COMMAND tessera-tests cuda)
  set_tests_properties(tracer-on-cuda PROPERTIES SKIP_RETURN_CODE 77)
endif()
include(cmake/denoise.cmake)
include(cmake/variants.cmake)
include(cmake/volume.cmake)
if(WIN32)
  include(cmake/windows.cmake)
endif()

# Most of the compiler's time goes on headers, so a target's files of one folder are compiled as one.
foreach(target IN ITEMS tracer benchmarks addon tessera-tests)
  if(TARGET ${target})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^[a-z]+/.*\\.cpp$")
    list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH folder)
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endif()
endforeach()
