//! Describes the keys that a table may have. The reader's lists of known keys, its advice on unknown
//! keys, the properties of maps and the schema all come from these descriptions.

/// A key, with the values that it takes.
#[derive(Clone)]
#[cfg_attr(not(feature = "foreign"), allow(dead_code, reason = "the schema reads the rest"))]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) shape: Shape,
    /// The help that a text editor shows for the key.
    pub(crate) description: Option<&'static str>,
    /// See [`Self::later`].
    pub(crate) is_later: bool,
}

/// The values that a key takes.
#[derive(Clone)]
#[cfg_attr(not(feature = "foreign"), allow(dead_code, reason = "the schema reads the rest"))]
pub(crate) enum Shape {
    Text,
    Flag,
    /// Any whole number.
    Integer,
    /// A whole number from the first bound to the second.
    Between(u32, u32),
    /// Any number.
    Number,
    /// A number from 0, up to a maximum if there is one.
    NumberFromZero(Option<u32>),
    /// One of these words.
    Choice(Vec<&'static str>),
    List(Box<Self>),
    /// A list of exactly two items.
    Pair(Box<Self>),
    /// A value of either of two types. The first is the usual one.
    Either(Box<[Self; 2]>),
    /// A table that may have only these keys.
    Table(Vec<Key>),
    /// A table with these keys, and with others that the designer names and that have this shape.
    Named(Vec<Key>, Box<Self>),
    /// A table that may have any keys.
    OpenTable,
    /// Text, a number or a flag.
    Scalar,
}

impl Key {
    pub(crate) fn new(name: &'static str, shape: Shape) -> Self {
        Self { name, shape, description: None, is_later: false }
    }

    pub(crate) fn table(name: &'static str, members: impl IntoIterator<Item = Self>) -> Self {
        Self::new(name, Shape::Table(members.into_iter().collect()))
    }

    pub(crate) fn choice<T: Copy>(
        key: &'static str,
        choices: &[T],
        name: fn(T) -> &'static str,
    ) -> Self {
        Self::new(key, Shape::Choice(choices.iter().copied().map(name).collect()))
    }

    pub(crate) fn described(self, description: &'static str) -> Self {
        Self { description: Some(description), ..self }
    }

    /// Marks a key that format 1 lacked. A pack of that format may use its name for data of its own.
    pub(crate) fn later(self) -> Self {
        Self { is_later: true, ..self }
    }

    /// The keys inside this key's table. There are none if its value is not a table.
    pub(crate) fn members(&self) -> &[Self] {
        if let Shape::Table(members) | Shape::Named(members, _) = &self.shape {
            members
        } else {
            &[]
        }
    }
}

impl Shape {
    /// What [`Fields::count`](super::fields::Fields::count) reads.
    pub(crate) const COUNT: Self = Self::Between(1, u32::MAX);

    pub(crate) const AMOUNT: Self = Self::Between(0, u32::MAX);
    pub(crate) const BYTE: Self = Self::Between(0, u8::MAX as u32);

    pub(crate) fn list(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    pub(crate) fn pair(item: Self) -> Self {
        Self::Pair(Box::new(item))
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self::Either(Box::new([self, other]))
    }
}
