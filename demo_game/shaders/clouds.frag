// Paints the cloud panorama once, by marching up through a layer whose underside hangs in lumps.
// u is the bearing and v the root of the elevation. Red: the light that gets through. Green: sunlit edges.
uniform sampler2D billows;
uniform float steps;
in vec2 uv;
out vec4 colour;

const float TOP_ELEVATION = 1.5708, BASE = 0.72, DEPTH = 0.3;

void main() {
    float bearing = 6.28319 * uv.x, elevation = TOP_ELEVATION * uv.y * uv.y;
    // The layer curves down to the horizon, which keeps far clouds from shrinking to lines.
    vec2 run = vec2(sin(bearing), cos(bearing)) * cos(elevation) / (sin(elevation) + 0.13);
    vec2 wisps = texture(billows, run * 0.21).ba - 0.5;
    vec2 light = vec2(0);
    float transmittance = 1.0;
    for (float i = 0.0; i < steps; i++) {
        float rise = (i + 0.5) / steps;
        vec4 cloud = texture(billows, run * (BASE + DEPTH * rise) * 0.105 + 0.02 * wisps + vec2(0.31, 0.12));
        float underside = cloud.r, slope = cloud.g;
        float absorbed = transmittance * 0.62 * smoothstep(0.0, 0.2, rise - (underside * 2.1 - 0.52 + 0.22 * wisps.x));
        light += absorbed * vec2(0.05 + 0.8 * rise * rise + 0.3 * (slope - 0.5) * rise, rise * slope);
        transmittance -= absorbed;
    }
    light = max(light + transmittance * (0.9 + 0.3 * wisps.y), 0.0);
    // Overhead the cloud is heavy; the light comes in under its edge.
    light = pow(light, vec2(1.0 + 0.55 * smoothstep(0.03, 0.4, elevation))) * mix(1.0, 0.8, smoothstep(0.1, 0.6, elevation));
    colour = vec4(sqrt(light), 0, 1);
}
