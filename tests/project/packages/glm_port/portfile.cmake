file(COPY "$ENV{GLM_INCLUDE}/glm" DESTINATION "${CURRENT_PACKAGES_DIR}/include")
file(WRITE "${CURRENT_PACKAGES_DIR}/share/glm/copyright" "MIT\n")
file(WRITE "${CURRENT_PACKAGES_DIR}/share/glm/glmConfig.cmake" [[
add_library(glm::glm INTERFACE IMPORTED)
target_include_directories(glm::glm INTERFACE "${CMAKE_CURRENT_LIST_DIR}/../../include")
]])
