//! Tables from spreadsheets. Only `Csv`'s generic code reaches this, so a game without one does
//! not link it.

mod cell;
mod table;

use super::{Asset, Assets};
use crate::error::{Error, Result};
use cell::{Fault, Row};
use serde::de::DeserializeOwned;
use table::Table;

/// A table of up to 8 MiB that a spreadsheet saved, with each row read into your own
/// `#[derive(Deserialize)]` struct. The column `Max HP` goes into the field `max_hp`.
///
/// Add `#[serde(deny_unknown_fields)]` to have misspelt columns reported.
#[derive(Clone, Debug)]
pub struct Csv<T> {
    /// The rows below the header, without the empty ones.
    pub rows: Vec<T>,
    table: Table,
}

impl<T> Csv<T> {
    /// An error for a mistake of your own, in the cell of `rows[index]` that `field` came from.
    pub fn error(&self, index: usize, field: &str, message: impl std::fmt::Display) -> Error {
        let column = self.table.column(field);
        self.table.error(index, column, &message.to_string())
    }
}

impl<T: DeserializeOwned> Asset for Csv<T> {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        // Serde names a struct's fields when it asks for one.
        let fields = match T::deserialize(cell::AskFields) {
            Err(Fault::Fields(fields)) => fields,
            _ => &[],
        };
        let table = Table::read(name, &assets.bytes(name)?, fields)?;
        // An empty cell is left out, so that a default applies. These columns turned out to have none.
        let mut needed = vec![fields.is_empty(); table.keys.len()];
        let mut rows = Vec::new();
        while let Some(line) = table.lines.get(rows.len()) {
            let mut row = Row::new(&table.keys, &line.cells, &needed, table.has_decimal_comma);
            let (fault, column) = match T::deserialize(row.as_map()) {
                Ok(value) => {
                    rows.push(value);
                    continue;
                }
                Err(fault) => (fault, row.column()),
            };
            let Fault::Missing(field) = fault else {
                return Err(table.error(rows.len(), column, &fault.to_string()));
            };
            match table.column(field).filter(|&column| !needed[column]) {
                Some(column) => needed[column] = true,
                None => return Err(table.lacks(field)),
            }
        }
        Ok(Self { rows, table })
    }
}

impl<T> std::ops::Deref for Csv<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.rows
    }
}
