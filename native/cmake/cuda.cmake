# Finds nvcc and sets TESSERA_WITH_CUDA. Kernels are compiled by a command of our own, since CMake's CUDA language
# throws the assembler's report away.
set(TESSERA_CUDA AUTO CACHE STRING "Build the CUDA kernels: ON, OFF, or AUTO for whenever nvcc 13 is found")
set(TESSERA_CUDA_ARCHITECTURES "75;80;86;90;120" CACHE STRING "GPUs to make machine code for; others compile PTX")

set(TESSERA_WITH_CUDA OFF)
if(TESSERA_CUDA STREQUAL "AUTO")
  find_package(CUDAToolkit 13 QUIET)
elseif(TESSERA_CUDA)
  find_package(CUDAToolkit 13 REQUIRED)
endif()
if(TESSERA_CUDA AND CUDAToolkit_FOUND)
  set(TESSERA_WITH_CUDA ON)
endif()
message(STATUS "CUDA kernels: ${TESSERA_WITH_CUDA}")

# Compiles `source` into `target`, and writes <source's name>.report.inc beside the object. Further arguments
# go to nvcc.
function(tessera_add_kernels target source)
  get_filename_component(name ${source} NAME_WE)
  set(object ${CMAKE_BINARY_DIR}/${name}${CMAKE_CXX_OUTPUT_EXTENSION})
  set(report ${CMAKE_BINARY_DIR}/${name}.report.inc)
  # Fast math is allowed everywhere: the watertight test fuses its own products, and box padding covers the rest.
  set(command ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++20 -O3 --use_fast_math -lineinfo --threads 0 ${ARGN}
    -Werror all-warnings -Xcompiler ${NVCC_HOST_FLAGS} -I${PROJECT_SOURCE_DIR}
    -MD -MF ${object}.d -c ${PROJECT_SOURCE_DIR}/${source} -o ${object} -gencode arch=compute_90,code=compute_90)
  foreach(arch IN LISTS TESSERA_CUDA_ARCHITECTURES)
    # The source is the same for both, and two thirds of the time go on making PTX.
    string(REPLACE 86 80 source_arch ${arch})
    list(APPEND command -gencode arch=compute_${source_arch},code=sm_${arch})
  endforeach()
  list(JOIN command "|" command)
  add_custom_command(OUTPUT ${object} ${report}
    COMMAND ${CMAKE_COMMAND} -DCOMMAND=${command} -DREPORT=${report} -P ${PROJECT_SOURCE_DIR}/cmake/compile_kernels.cmake
    DEPENDS ${source} cmake/compile_kernels.cmake
    DEPFILE ${object}.d
    COMMENT "Compiling the CUDA kernels of ${source}"
    VERBATIM)
  target_sources(${target} PRIVATE ${object})
endfunction()
