// The fields of lights.LabLighting, and `mist`: how much of the distance the rain hides, from 0 to 1.
// All of the lab's shaders work in the world, in metres with y up, and in display colours.
uniform vec3 cloud_dark;
uniform vec3 cloud_light;
uniform vec3 haze;
uniform vec3 sun_direction;
uniform vec3 sun_colour;
uniform vec3 lamp_colour;
uniform float windows;
uniform float mist;
