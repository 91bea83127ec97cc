#version 450

layout(location = 0) in vec4 clip;
layout(location = 1) in vec4 color;

layout(location = 0) flat out vec4 mark_color;

void main() {
    mark_color = color;
    gl_Position = clip;
}
