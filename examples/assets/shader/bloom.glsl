// A pass in which bright pixels glow.
varying vec2 uv;
uniform sampler2D Texture;
// How far the glow reaches, as a share of the canvas's width and height.
uniform vec2 reach;

const float THRESHOLD = 0.6;
const float STRENGTH = 1.6;
const int SAMPLES = 16;

void main() {
    vec3 glow = vec3(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        // A spiral spreads the samples evenly.
        float angle = float(i) * 2.4;
        vec2 offset = vec2(cos(angle), sin(angle)) * (float(i) + 1.0) / float(SAMPLES);
        glow += max(texture2D(Texture, uv + offset * reach).rgb - THRESHOLD, 0.0);
    }
    gl_FragColor = vec4(texture2D(Texture, uv).rgb + glow * STRENGTH / float(SAMPLES), 1.0);
}
