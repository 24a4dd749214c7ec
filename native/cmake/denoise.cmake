# Builds the folder `denoise`: tessera-denoise, beside the libraries that it loads and their licences.
set(TESSERA_OIDN "" CACHE PATH "The folder that scripts/setup/denoiser.ts fills, or nothing for a build with no denoiser")

set(DENOISE_FOLDER ${CMAKE_BINARY_DIR}/denoise)
if(NOT TESSERA_OIDN)
  file(REMOVE_RECURSE ${DENOISE_FOLDER})
  return()
endif()

file(COPY ${TESSERA_OIDN}/runtime/ DESTINATION ${DENOISE_FOLDER})
add_executable(tessera-denoise denoise/main.cpp)
target_include_directories(tessera-denoise SYSTEM PRIVATE ${TESSERA_OIDN}/include)
if(WIN32)
  target_link_libraries(tessera-denoise PRIVATE os ${TESSERA_OIDN}/lib/OpenImageDenoise.lib)
else()
  target_link_libraries(tessera-denoise PRIVATE os ${DENOISE_FOLDER}/libOpenImageDenoise.so.2)
  # The old kind of search path comes before LD_LIBRARY_PATH, which may hold an older libstdc++.
  target_link_options(tessera-denoise PRIVATE LINKER:--disable-new-dtags LINKER:--allow-shlib-undefined)
endif()
set_target_properties(tessera-denoise PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${DENOISE_FOLDER} BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
