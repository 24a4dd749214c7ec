// The numbers of the GLB container, as the glTF 2.0 specification gives them. Words are little-endian.

/** "glTF". */
export const GLB_MAGIC = 0x46546c67;
export const HEADER_BYTES = 12;
export const CHUNK_HEADER_BYTES = 8;
export const JSON_CHUNK = 0x4e4f534a;
export const BINARY_CHUNK = 0x004e4942;
