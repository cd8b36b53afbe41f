//! End-to-end tests of the `gridwright` binary.

mod check;
mod commands;
mod corpus;
mod playtest;
mod sandbox;
