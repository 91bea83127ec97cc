// Read-only tables, of four words an entry or of one. A shader that includes this is compiled in both ways, and
// Quirks::tables_in_storage_buffers chooses.
#ifndef TESSERA_GPU_TABLE_GLSL
#define TESSERA_GPU_TABLE_GLSL

// clang-format off
#ifdef TABLES_IN_STORAGE_BUFFERS
#define TABLE(slot, name) layout(binding = slot) readonly buffer name##_block { uvec4 name[]; }
#define WORD_TABLE(slot, name) layout(binding = slot) readonly buffer name##_block { uint name[]; }
#define table_entry(name, index) name[index]
#define table_word(name, index) name[index]
#define table_size(name) name.length()
#else
#define TABLE(slot, name) layout(binding = slot) uniform usamplerBuffer name
#define WORD_TABLE(slot, name) TABLE(slot, name)
#define table_entry(name, index) texelFetch(name, index)
#define table_word(name, index) texelFetch(name, index).r
#define table_size(name) textureSize(name)
#endif
// clang-format on

#endif
