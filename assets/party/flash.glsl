// Turns a sprite white, as far as `amount` says, and keeps its shape.
varying vec2 uv;
varying vec4 color;
uniform sampler2D Texture;
uniform float amount;

void main() {
    vec4 pixel = texture2D(Texture, uv) * color;
    gl_FragColor = vec4(mix(pixel.rgb, vec3(1.0), amount), pixel.a);
}
