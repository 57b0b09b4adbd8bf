// Goes before every shader, so that one body serves GLSL 1.20 to 4.60 and GLSL ES 3.00.
// A fragment shader writes frag_colour.

#ifdef GL_ES
  precision highp float;
  precision highp int;
  precision highp sampler2D;
  precision highp samplerCube;
#endif

#if __VERSION__ < 130
  #ifdef VERTEX
    #define in attribute
    #define out varying
    #define textureLod texture2DLod
  #else
    #ifdef GL_ARB_shader_texture_lod
      #extension GL_ARB_shader_texture_lod : enable
      #define textureLod texture2DLod
    #else
      #define textureLod(picture, at, level) texture2D(picture, at)
    #endif
    #define in varying
    #define frag_colour gl_FragData[0]
  #endif
  #define flat
  #define texture texture2D
#elif defined(FRAGMENT)
  out vec4 frag_colour;
#endif
