#version 100
precision mediump float;
// Turns red to green, green to blue and blue to red, in one part of the canvas's lower half.
varying vec2 uv;
varying vec2 point;
uniform sampler2D Texture;

void main() {
    vec4 pixel = texture2D(Texture, uv);
    bool inside = uv.y < 0.5 && point.y > 160.0 && point.x < 60.0;
    gl_FragColor = inside ? pixel.brga : pixel;
}
