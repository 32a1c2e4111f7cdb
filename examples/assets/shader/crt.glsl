// A pass like an old screen: scan lines, dark corners, and colours that can come apart.
varying vec2 uv;
varying vec2 point;
uniform sampler2D Texture;
// How much the glass bulges. It moves the picture, but not the pointer.
uniform float bend;
// How far red and blue stray, as a share of the canvas.
uniform float split;

void main() {
    vec2 outward = uv - 0.5;
    float edge = dot(outward, outward);
    vec2 at = uv + outward * edge * bend;
    vec3 pixel = vec3(
        texture2D(Texture, at + outward * split).r,
        texture2D(Texture, at).g,
        texture2D(Texture, at - outward * split).b
    );
    float line = 1.08 - 0.22 * fract(point.y);
    float on_glass = step(max(abs(at.x - 0.5), abs(at.y - 0.5)), 0.5);
    gl_FragColor = vec4(pixel * line * (1.0 - 0.7 * edge) * on_glass, 1.0);
}
