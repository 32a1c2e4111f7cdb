use std::fmt::{self, Display};

/// Why a value could not be written or read. It prints as `enemies[3].hp: invalid type...`.
#[derive(Debug)]
pub struct Fault(Box<Details>);

#[derive(Debug, Default)]
struct Details {
    path: String,
    message: String,
    /// The field that the tree lacks, if that is the fault, and the struct that wants it.
    missing: Option<&'static str>,
    owner: Option<&'static str>,
}

impl Fault {
    pub(super) fn new(message: impl Display) -> Self {
        Self(Box::new(Details {
            message: message.to_string(),
            ..Details::default()
        }))
    }

    pub(super) fn under(mut self, step: &str) -> Self {
        self.0.path.insert_str(0, step);
        self
    }

    pub(super) fn in_struct(mut self, name: &'static str) -> Self {
        self.0.owner.get_or_insert(name);
        self
    }

    /// The struct and its field.
    pub(super) fn missing(&self) -> Option<(&'static str, &'static str)> {
        self.0.owner.zip(self.0.missing)
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.path.trim_start_matches('.') {
            "" => f.write_str(&self.0.message),
            path => write!(f, "{path}: {}", self.0.message),
        }
    }
}

impl std::error::Error for Fault {}

impl serde::ser::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl serde::de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }

    fn missing_field(field: &'static str) -> Self {
        let mut fault = Self::new(format_args!("missing field `{field}`"));
        fault.0.missing = Some(field);
        fault
    }
}
