//! A shader's text: finding its uniforms, and tracing a driver's errors back to its lines.

use tickquad_base::error::{Error, Result};

/// The uniforms that macroquad fills in.
const BUILT_IN: [&str; 5] = ["Texture", "_ScreenTexture", "_Time", "Model", "Projection"];
const MAX_BYTES: usize = 1 << 20;
const MAX_ARRAY: usize = 1024;
/// WebGL 1 promises 8, and macroquad takes 2.
const MAX_TEXTURES: usize = 6;

pub(super) struct Source {
    pub file: String,
    /// What the driver gets: the file without its comments, and with any header that it lacked.
    pub code: String,
    pub uniforms: Vec<Declared>,
    /// Whether it does more with `Texture` or `uv` than to read the one at the other.
    pub notices_atlas: bool,
    added_lines: usize,
}

#[derive(Debug, PartialEq)]
pub(super) struct Declared {
    pub name: String,
    pub kind: Kind,
    /// 1, unless it is an array.
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Int,
    Float,
    Vec2,
    Vec3,
    Vec4,
    Texture,
}

impl Kind {
    /// How many numbers make one.
    pub fn width(self) -> usize {
        match self {
            Self::Texture => 0,
            Self::Int | Self::Float => 1,
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Vec4 => 4,
        }
    }
}

impl Source {
    pub fn parse(file: &str, text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::new(file, "a shader can be up to 1 MiB"));
        }
        let code = without_comments(file, &text.replace('\r', "\n"))?;
        let (mut has_version, mut words) = (false, Vec::new());
        for (line, text) in (1..).zip(code.lines()) {
            let fail = |message: &str| Err(Error::new(file, message).at_line(line));
            let is_stray = |c: &char| !c.is_ascii_graphic() && !c.is_ascii_whitespace();
            if let Some(stray) = text.chars().find(is_stray) {
                let stray = u32::from(stray);
                return fail(&format!("the character U+{stray:04X} is not part of GLSL"));
            }
            match tokens(text).collect::<Vec<_>>()[..] {
                ["#", "version", "100"] => has_version = true,
                ["#", "version", ..] => return fail("only `#version 100` runs on every platform"),
                ["#", ..] => {}
                ref all => words.extend(all.iter().map(|&word| (line, word))),
            }
        }
        if !words.iter().any(|&(_, word)| word == "main") {
            return Err(Error::new(file, "the shader has no `void main()`"));
        }
        Ok(Self {
            file: file.into(),
            uniforms: uniforms(file, &words)?,
            notices_atlas: notices_atlas(&code),
            added_lines: usize::from(!has_version),
            code: if has_version {
                code.clone()
            } else {
                with_header(&code)
            },
        })
    }

    /// The code, changed to multiply the colour that it gives by its alpha.
    pub fn premultiplying(&self) -> String {
        let renamed = pieces(&self.code).map(|word| if word == "main" { "main_0" } else { word });
        String::from_iter(renamed)
            + "\nvoid main() { main_0(); gl_FragColor.rgb *= gl_FragColor.a; }\n"
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(&self.file, message)
    }

    /// The first error in a driver's `log`: later ones mostly follow from it.
    pub fn first_error(&self, log: &str) -> Error {
        let is_error = |line: &&str| line.to_lowercase().contains("error");
        let first = log.lines().find(is_error).unwrap_or(log);
        let first = first.trim_matches(['\0', '\n', ' ']);
        let Some((line, message)) = split_place(first) else {
            return self.error(first);
        };
        let last = self.code.lines().count() - self.added_lines;
        let line = line.saturating_sub(self.added_lines).clamp(1, last);
        self.error(message).at_line(line)
    }
}

fn notices_atlas(code: &str) -> bool {
    const PLAIN_READ: [&str; 6] = ["texture2D", "(", "Texture", ",", "uv", ")"];
    let words = Vec::from_iter(tokens(code));
    let reads = words.windows(6).filter(|&six| six == PLAIN_READ).count();
    let uses = |name| words.iter().filter(|&&word| word == name).count();
    // The one use more is the declaration.
    uses("uv").max(uses("Texture")) > reads + 1
}

/// Puts the version on a new first line, and a precision at the start of the first line of code.
///
/// The precision is code itself, so it must follow every `#extension`. An `#if` may drop the line
/// that has it, so it is written again after each such branch.
fn with_header(code: &str) -> String {
    let mut whole = String::from("#version 100\n");
    // How many `#if`s are open, and how many were around the precision that holds here.
    let (mut depth, mut stated_at) = (0, None);
    for line in code.lines() {
        let mut words = tokens(line);
        match (words.next(), words.next()) {
            _ if whole.ends_with("\\\n") => {} // it continues the line before
            (Some("#"), Some("if" | "ifdef" | "ifndef")) => depth += 1,
            (Some("#"), Some(word @ ("elif" | "else" | "endif"))) => {
                stated_at = stated_at.filter(|&stated_at| stated_at < depth);
                depth -= i32::from(word == "endif");
            }
            (Some(word), _) if word != "#" && stated_at.is_none() => {
                whole += "precision highp float; ";
                stated_at = Some(depth);
            }
            _ => {}
        }
        whole.extend([line, "\n"]);
    }
    whole
}

/// Reads `0:7(3): error: TEXT` (Mesa), `0(7) : error TEXT` (Nvidia) and `ERROR: 0:7: TEXT` (others).
fn split_place(error: &str) -> Option<(usize, &str)> {
    let (place, message) = error.trim_start_matches("ERROR: ").split_once(": ")?;
    let line = place.split([':', '(', ')']).nth(1)?.parse().ok()?;
    Some((line, message.trim_start_matches("error: ")))
}

/// Keeps the line breaks. Some drivers refuse letters outside ASCII even in a comment.
fn without_comments(file: &str, text: &str) -> Result<String> {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(next) = rest.chars().next() {
        let mut length = next.len_utf8();
        if rest.starts_with("//") {
            length = rest.find('\n').unwrap_or(rest.len());
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let Some((comment, _)) = comment.split_once("*/") else {
                let line = code.matches('\n').count() + 1;
                return Err(Error::new(file, "this comment has no `*/`").at_line(line));
            };
            length = comment.len() + 4;
            code.push(' ');
            code.extend(comment.matches('\n'));
        } else {
            code.push(next);
        }
        rest = &rest[length..];
    }
    Ok(code)
}

/// Cuts `code` into words and single other characters.
fn pieces(mut code: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let shortest = code.chars().next()?.len_utf8();
        let word = code.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let (piece, rest) = code.split_at(word.unwrap_or(code.len()).max(shortest));
        code = rest;
        Some(piece)
    })
}

fn tokens(code: &str) -> impl Iterator<Item = &str> {
    pieces(code).filter(|piece| !piece.trim().is_empty())
}

/// The uniforms among `words`, each of which comes with its line.
fn uniforms(file: &str, words: &[(usize, &str)]) -> Result<Vec<Declared>> {
    let mut all: Vec<Declared> = Vec::new();
    for statement in words.split(|&(_, word)| word == ";") {
        let Some(start) = statement.iter().position(|&(_, word)| word == "uniform") else {
            continue;
        };
        let at_fault = |message| Error::new(file, message).at_line(statement[start].0);
        let words = statement[start + 1..].iter().map(|&(_, word)| word);
        let words = words.filter(|word| !["lowp", "mediump", "highp"].contains(word));
        for uniform in declaration(&Vec::from_iter(words)).map_err(at_fault)? {
            // The two sides of an `#if` may each declare it.
            if all.iter().all(|other| other.name != uniform.name) {
                all.push(uniform);
            }
            if all.len() > MAX_ARRAY {
                return Err(at_fault("a shader can take up to 1024 uniforms"));
            }
        }
        if all.iter().filter(|u| u.kind == Kind::Texture).count() > MAX_TEXTURES {
            return Err(at_fault("a shader can take up to 6 textures of its own"));
        }
    }
    Ok(all)
}

/// Reads what follows `uniform`, such as `vec2 middle , lights [ 8 ]`.
fn declaration(words: &[&str]) -> Result<Vec<Declared>, &'static str> {
    const FORM: &str = "write a uniform as `uniform TYPE NAME;`";
    let (&kind, names) = words.split_first().ok_or(FORM)?;
    let mut found = Vec::new();
    for name in names.split(|&word| word == ",") {
        let (name, count) = match *name {
            [name] if BUILT_IN.contains(&name) => continue,
            [name] => (name, 1),
            [_, "[", ..] if kind == "sampler2D" => return Err("textures cannot be in an array"),
            [name, "[", count, "]"] => match count.parse() {
                Ok(count @ 1..=MAX_ARRAY) => (name, count),
                _ => return Err("write this array's length as a number, from 1 to 1024"),
            },
            _ => return Err(FORM),
        };
        let kind = match kind {
            "int" => Kind::Int,
            "float" => Kind::Float,
            "vec2" => Kind::Vec2,
            "vec3" => Kind::Vec3,
            "vec4" => Kind::Vec4,
            "sampler2D" => Kind::Texture,
            _ => return Err("a uniform can be an int, float, vec2, vec3, vec4 or sampler2D"),
        };
        let name = name.into();
        found.push(Declared { name, kind, count });
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uniforms_are_found_however_they_are_written() {
        let text = "// uniform float no;\nuniform highp vec2 a,b [ 3 ]; /* é\nuniform int no; */
            uniform sampler2D Texture, mask;\nvoid f() {} uniform\nfloat c;uniform vec4 _Time;
            #define uniform_count 2\nvoid main() {}";
        let source = Source::parse("s", text).unwrap();
        let found = source.uniforms.iter().map(|u| (&*u.name, u.kind, u.count));
        let wanted = [
            ("a", Kind::Vec2, 1),
            ("b", Kind::Vec2, 3),
            ("mask", Kind::Texture, 1),
            ("c", Kind::Float, 1),
        ];
        assert_eq!(Vec::from_iter(found), wanted);
        assert_eq!(source.code.lines().count(), text.lines().count() + 1);
    }

    #[test]
    fn the_precision_follows_every_extension_whichever_branch_is_taken() {
        let wanted =
            "// Edges\n#ifdef A\n #extension A : enable\n@float a;\n#if B\nfloat b;\n#endif
#else\n#extension C : enable\n#define D \\\n1.0\n#endif\n\n@void main() {}\nfloat e;\n";
        let source = Source::parse("s", &wanted.replace('@', "")).unwrap();
        let wanted = wanted.replace('@', "precision highp float; ");
        assert_eq!(source.code, wanted.replace("// Edges", "#version 100\n"));
    }

    #[test]
    fn each_drivers_error_leads_to_the_files_own_line() {
        let body = "\n".repeat(9) + "void main() {}";
        let bare = Source::parse("s", &body).unwrap();
        let headed = Source::parse("s", &format!("#version 100{body}")).unwrap();
        for (log, message) in [
            (
                "0:3(1): warning: w\n0:7(12): error: `x' undeclared\n",
                "`x' undeclared",
            ),
            (
                "ERROR: 0:7: 'x' : undeclared\nERROR: 0:8: more\0",
                "'x' : undeclared",
            ),
            ("0(7) : error C1008: undefined", "error C1008: undefined"),
        ] {
            assert_eq!(bare.first_error(log).to_string(), format!("s:6: {message}"));
            assert_eq!(headed.first_error(log).line(), Some(7));
        }
        let unplaced = bare.first_error("error: no varying `uvs'\n");
        assert_eq!(unplaced.to_string(), "s: error: no varying `uvs'");
    }
}
