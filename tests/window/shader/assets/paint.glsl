// Paints in the sum of all that it is given.
#extension GL_OES_standard_derivatives : enable
varying vec4 color; uniform vec4 ink;
uniform vec3 parts[4];
uniform int count;
uniform float shows_picture;
uniform sampler2D picture;
uniform vec2 spot;

void main() {
    vec3 sum = ink.rgb + dFdx(spot.x) + shows_picture * texture2D(picture, spot).rgb;
    for (int i = 0; i < 4; i++) {
        if (i < count) sum += parts[i];
    }
    gl_FragColor = vec4(sum, color.a);
}
