#pragma once

#include <GLES3/gl3.h>

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "math/types.h"

namespace limber::viewer {

/// Owns one GL object.
template <void (*Generate)(GLsizei, GLuint*), void (*Delete)(GLsizei, const GLuint*)>
class GlObject {
 public:
  GlObject() { Generate(1, &id_); }
  GlObject(GlObject&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  GlObject& operator=(GlObject&&) = delete;
  ~GlObject() {
    if (id_ != 0) Delete(1, &id_);
  }
  operator GLuint() const { return id_; }

 private:
  GLuint id_ = 0;
};

using Buffer = GlObject<glGenBuffers, glDeleteBuffers>;
using Texture = GlObject<glGenTextures, glDeleteTextures>;
using VertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;
using Framebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;

class Program {
 public:
  Program(const char* vertex_source, const char* fragment_source);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program() { glDeleteProgram(id_); }

  /// Throws Unsupported if it did not compile.
  void use() const;
  /// These need the program in use. A value that is as it was costs no call to WebGL.
  void set(const char* name, int value) const {
    if (const auto at = place_for(name, &value, sizeof value)) glUniform1i(*at, value);
  }
  void set(const char* name, float value) const {
    if (const auto at = place_for(name, &value, sizeof value)) glUniform1f(*at, value);
  }
  void set(const char* name, const Vec2& value) const {
    if (const auto at = place_for(name, value.data(), sizeof value)) glUniform2f(*at, value.x(), value.y());
  }
  void set(const char* name, const Vec3& value) const {
    if (const auto at = place_for(name, value.data(), sizeof value)) glUniform3f(*at, value.x(), value.y(), value.z());
  }
  void set(const char* name, const Vec4& value) const {
    if (const auto at = place_for(name, value.data(), sizeof value)) glUniform4fv(*at, 1, value.data());
  }
  void set(const char* name, const Mat3& value) const {
    if (const auto at = place_for(name, value.data(), sizeof value)) glUniformMatrix3fv(*at, 1, GL_FALSE, value.data());
  }
  void set(const char* name, const Mat4& value) const {
    if (const auto at = place_for(name, value.data(), sizeof value)) glUniformMatrix4fv(*at, 1, GL_FALSE, value.data());
  }

 private:
  struct Uniform {
    /// Always a literal, so its address tells it.
    const char* name;
    GLint place;
    /// Zero, as a uniform starts.
    std::array<char, sizeof(Mat4)> bytes{};
  };

  /// Nothing if the uniform has this value already.
  std::optional<GLint> place_for(const char* name, const void* value, size_t size) const;

  GLuint id_;
  mutable std::vector<Uniform> uniforms_;
};

void bind_texture(int unit, GLuint texture);

/// From a shader's colour and opacity, to a picture that has its alpha multiplied in.
inline void blend_over() { glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA); }

/// For the bound texture.
void set_sampling(GLint shrinking, GLint enlarging, GLint wrap_s = GL_CLAMP_TO_EDGE, GLint wrap_t = GL_CLAMP_TO_EDGE);

}  // namespace limber::viewer
