// The fields of lights.Light, and how much of the distance the rain hides.
uniform vec3 cloud_dark;
uniform vec3 cloud_light;
uniform vec3 haze;
uniform vec3 sun_direction;
uniform vec3 sun_colour;
uniform vec3 lamp_colour;
uniform float windows;
uniform float mist;
